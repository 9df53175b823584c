import { copyFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { latin1Text } from '../../../../formats/binary.ts';
import { readFrameFiles } from '../../../../main/files/frame-files.ts';
import { finderFor, type ResourceKind } from '../../../../main/files/game/finder.ts';
import type { ScanOptions, ScanProgress } from '../../../../main/files/game/scan.ts';
import { locate } from '../../../../main/files/locate.ts';
import { findLookFiles } from '../../../../main/files/looks.ts';
import { addGameFolder } from '../../../../main/store/add-game-folder.ts';
import { storedIndex } from '../../../../main/store/game-index.ts';
import { Store } from '../../../../main/store/store.ts';
import { createContainer } from '../../../../samples/dormouse/source/game-file.ts';
import { releasedStore } from '../../../released/stores.ts';
import { CAT, CAT_BREEDS, SAMPLE } from '../../../support/creatures.ts';
import { hasRealData } from '../../../support/data.ts';
import { copyOfSample, temporaryFolder } from '../../../support/folders.ts';
import {
  ORANGE_SHORTHAIR,
  assembleInstall,
  breedFile,
  breedScp,
  creatureResources,
  put,
  textResource,
} from '../../../support/install.ts';

function startIndex(home = temporaryFolder()) {
  const store = new Store(home);
  onTestFinished(() => store.close());
  const index = storedIndex(() => store.gameFolders);
  return {
    store,
    index,
    add: (folder: string, options?: ScanOptions) =>
      addGameFolder(store.gameFolders, folder, options),
    async companionsOf(path: string) {
      const { parent, framesPath, warnings } = await locate(path, undefined, index);
      return [parent?.file.name ?? null, framesPath, ...warnings];
    },
    async text(opened: string, kind: ResourceKind, name: string) {
      const file = await finderFor(opened, index).find(kind, name);
      return file && latin1Text(file.bytes);
    },
  };
}

const mouseIn = (library: string) => [join(library, 'MOUSE.scp'), join(library, 'MOUSE.bhd')];

describe('a breed', () => {
  it('finds its species and frames while its game is indexed', async () => {
    const { folder, library, breed } = assembleInstall();
    const { store, add, companionsOf } = startIndex();
    expect(await companionsOf(breed)).toEqual([null, null]);
    await add(folder);
    expect(await companionsOf(breed)).toEqual(mouseIn(library));
    expect((await readFrameFiles(join(library, 'MOUSE.bhd'))).bdts).not.toContain(null);
    store.gameFolders.remove(folder);
    expect([store.gameFolders.entriesNamed('mouse.scp'), await companionsOf(breed)]).toEqual([
      [],
      [null, null],
    ]);
  });

  it('finds them as a loose file, and among loose files', async () => {
    const loose = put(join(temporaryFolder(), 'mine.scp'), breedScp());
    const { folder, library } = assembleInstall();
    const packed = startIndex();
    await packed.add(folder);
    expect(await packed.companionsOf(loose)).toEqual(mouseIn(library));

    const [sample, unpacked] = [copyOfSample(), startIndex()];
    await unpacked.add(sample);
    expect(await unpacked.companionsOf(loose)).toEqual([
      join(sample, 'mouse.scp'),
      join(sample, 'mouse.bhd'),
    ]);
  });

  it('finds its master LNZ, textures and palette', async () => {
    const { folder, library, breed } = assembleInstall();
    const lnz =
      '[Default Linez File]\n\\ptzfiles\\mousemaster.lnz\n[Texture List]\n\\art\\hair6.bmp 1';
    put(breed, breedFile(breedScp(), lnz));
    const palette = put(join(folder, 'PETZ.PAL'), '');
    const { add, index } = startIndex();
    await add(folder);
    expect(
      await findLookFiles({ path: breed, framesPath: null, chosen: null }, index),
    ).toMatchObject({
      adult: [{ name: join(breed, 'HV.lnz') }, { name: join(library, 'MOUSEMASTER.lnz') }],
      textures: [{ name: join(library, 'HAIR6.bmp') }],
      palette: { name: palette },
    });
  });

  it('needs no index for a species beside it, nor any extension', async () => {
    const sample = copyOfSample();
    const [species] = await startIndex().companionsOf(put(join(sample, 'harvest'), breedFile()));
    expect(species).toBe(join(sample, 'mouse.scp'));
  });

  it('takes the species that it names, and otherwise does not guess between two', async () => {
    const { folder, library, breed } = assembleInstall();
    put(join(folder, 'rat.scp'), readFileSync(SAMPLE));
    const { add, companionsOf } = startIndex();
    await add(folder);
    expect(await companionsOf(breed)).toEqual(mouseIn(library));
    expect(await companionsOf(put(join(temporaryFolder(), 'mine.scp'), breedScp()))).toEqual([
      null,
      null,
      expect.stringContaining('MOUSE.scp and rat.scp could each be its species'),
    ]);
  });

  it('prefers its own install, and the library to a backup of it', async () => {
    const installs = [assembleInstall(), assembleInstall()];
    const { add, companionsOf } = startIndex();
    for (const { folder, library } of installs) {
      copyFileSync(library, join(folder, 'a.bak'));
      copyFileSync(library, library.replace('.DLL', ' - Copy.DLL'));
      await add(folder);
    }
    for (const { breed, library } of installs)
      expect(await companionsOf(breed)).toEqual(mouseIn(library));
  });

  it.skipIf(!hasRealData)('of the real cat finds the cat', async () => {
    const library = put(
      join(temporaryFolder(), 'Resource', 'Catz 4 Rez.dll'),
      createContainer(creatureResources(dirname(CAT))),
    );
    const { add, companionsOf } = startIndex();
    await add(dirname(dirname(library)));
    for (const breed of [ORANGE_SHORTHAIR, ...CAT_BREEDS])
      expect(await companionsOf(breed)).toEqual([
        join(library, 'CAT.scp'),
        join(library, 'CAT.bhd'),
      ]);
  });
});

describe('the finder', () => {
  it('takes paths as the game spells them, and looks in the opened file first', async () => {
    const { folder, breed } = assembleInstall();
    put(join(folder, 'squeak.wav'), 'another');
    put(join(folder, 'PtzFiles', 'Dog', 'purr.wav'), 'growl');
    const { add, text } = startIndex();
    await add(folder);
    expect([
      await text(breed, 'wav', 'squeak'),
      await text(breed, 'lnz', '\\ptzfiles\\mouse\\MouseMaster.LNZ'),
      await text(breed, 'bmp', '\\art\\textures\\hair6.bmp'),
      await text(breed, 'wav', 'ptzfiles\\mouse\\purr.wav'),
      await text(breed, 'bmp', 'none'),
    ]).toEqual(['SQUEAK', 'MOUSEMASTER', 'HAIR6', 'purr', null]);
  });

  it('goes down from a loose file, but never up', async () => {
    const folder = temporaryFolder();
    put(join(folder, 'above.bmp'), 'above');
    put(join(folder, 'pet', 'Textures', 'Fur.bmp'), 'fur');
    const opened = put(join(folder, 'pet', 'a.lnz'), '');
    const { text } = startIndex();
    expect(await text(opened, 'bmp', 'c:\\art\\textures\\fur.bmp')).toBe('fur');
    expect(await text(opened, 'bmp', '..\\above.bmp')).toBeNull();
  });

  it('gives what is on disk now', async () => {
    const { folder, breed, library } = assembleInstall();
    const { add, text } = startIndex();
    await add(folder);
    expect(await text(breed, 'bmp', 'hair6')).toBe('HAIR6');
    put(library, createContainer([textResource('BMP', 'HAIR6', 'repainted')]));
    expect(await text(breed, 'bmp', 'hair6')).toBe('repainted');
    rmSync(library);
    expect(await text(breed, 'bmp', 'hair6')).toBeNull();
  });
});

describe('indexing', () => {
  it('reports progress, skips what is broken, and ends in a loop of links', async () => {
    const { folder } = assembleInstall();
    const cut = put(join(folder, 'cut.dog'), breedFile().subarray(0, 300));
    symlinkSync(folder, join(folder, 'again'), 'junction');
    const { store, add } = startIndex();
    const seen: ScanProgress[] = [];
    const skipped = await add(folder, { onProgress: (progress) => seen.push(progress) });
    expect(skipped).toEqual([expect.stringContaining(`${cut}: byte 300`)]);
    expect(seen.filter(({ total }) => total === 5).map(({ done }) => done)).toEqual([
      0, 1, 2, 3, 4,
    ]);
    expect(store.gameFolders.list()).toMatchObject([{ path: folder, files: 4 }]);
  });

  it('replaces the old index, unless it is cancelled or finds nothing', async () => {
    const { folder, sound } = assembleInstall();
    const { store, add } = startIndex();
    await add(folder);
    rmSync(sound);
    const cancel = new AbortController();
    const onProgress = ({ total }: ScanProgress) => total && cancel.abort();
    await expect(add(folder, { signal: cancel.signal, onProgress })).rejects.toThrow(/abort/);
    await expect(add(temporaryFolder())).rejects.toThrow('no Petz files were found');
    await expect(add(join(folder, 'none'))).rejects.toThrow('no such file or folder');
    expect(store.gameFolders.list()).toMatchObject([{ files: 4 }]);
    await add(join(folder, 'RESOURCE', '..'));
    expect(store.gameFolders.list()).toMatchObject([{ files: 3 }]);
  });

  it('works in a store of version 1, which keeps what it held', async () => {
    const home = temporaryFolder();
    releasedStore(home, 1)
      .exec("INSERT INTO recovery VALUES ('tab', 'a.scp', 1, 'edits')")
      .exec("INSERT INTO history VALUES (1, 'a.scp', 1, x'0102')")
      .close();
    const { store, add } = startIndex(home);
    await add(assembleInstall().folder);
    expect([
      store.recovery('tab'),
      store.history.versions('a.scp'),
      store.gameFolders.list(),
    ]).toMatchObject(['edits', [{ size: 2 }], [{ files: 4 }]]);
  });
});

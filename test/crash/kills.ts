import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashOf } from '../../main/files/disk.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import { copySamplesTo, homeIn, startRemote } from '../main/server/remote.ts';
import { DOCUMENTS } from './documents.ts';

/** With three, a file that fell back past the old version cannot pass for the new one. */
const VERSIONS = 3;
/** About as many changes as the system reports in one save. */
const FOLDER_EVENTS = 10;
const TAB = 'the tab';

const snapshotOf = (edit: number) => `${edit} `.repeat(20_000);

/** Saves each version once, undisturbed, to learn its bytes. */
async function prepare(server, folder: string, { opens, files, ...document }) {
  const [path, paths] = [join(folder, opens ?? files[0]), files.map((name) => join(folder, name))];
  const opened = await server.call('files/open', { path });
  // A kill can leave either version, so each save has leave to replace what is there.
  const whatIsThere = () =>
    Object.fromEntries(paths.filter(existsSync).map((one) => [one, hashOf(readFileSync(one))]));
  const save = (on, count: number) =>
    on.call('files/save', {
      ...document.versionOf(opened, count % VERSIONS),
      agreed: whatIsThere(),
    });
  const read = () => paths.map((one) => readFileSync(one));
  const versions = [];
  for (let version = 0; version < VERSIONS; version++) {
    await save(server, version);
    versions.push(read());
  }
  for (const [index, one] of paths.entries())
    assert.notDeepEqual(versions[0][index], versions[1][index], `${one} is not being edited`);
  const folders = [...new Set(paths.map(dirname))];
  const leftovers = () =>
    folders.flatMap((one) => readdirSync(one)).filter((name) => name.startsWith('.segue-'));
  return { kind: document.kind, path, paths, folders, versions, save, read, leftovers };
}

/** Sends numbered requests until the server is gone, and gives the last that it answered. */
async function untilKilled(first: number, send: (count: number) => Promise<unknown>) {
  for (let count = first; ; count++) {
    try {
      await send(count);
    } catch (error) {
      // This is how fetch reports a lost connection. A refusal is a fault.
      if (error instanceof TypeError) return count - 1;
      throw error;
    }
  }
}

async function afterChanges(folders: string[], count: number) {
  const watchers = folders.map((folder) => watch(folder));
  await new Promise<void>((resolve) => {
    for (const watcher of watchers) watcher.on('change', () => --count < 0 && resolve());
  });
  for (const watcher of watchers) watcher.close();
}

function outcomeOf({ paths, versions, read, leftovers }, answered: number) {
  const [old, next] = [versions[answered % VERSIONS], versions[(answered + 1) % VERSIONS]];
  const areNew = read().map((bytes, index) => {
    assert(
      bytes.equals(old[index]) || bytes.equals(next[index]),
      `${paths[index]} is neither the old file nor the new one`,
    );
    return bytes.equals(next[index]);
  });
  if (areNew.includes(true)) return areNew.includes(false) ? 'some new' : 'all new';
  return leftovers().length > 0 ? 'old, writing' : 'old';
}

async function checkRestart(server, folder: string, path: string, answered: number) {
  assert.deepEqual(await server.offered(), [TAB]);
  const { snapshot } = await server.call('store/recovery/read', { id: TAB });
  assert(
    snapshot === snapshotOf(answered) || snapshot === snapshotOf(answered + 1),
    `recovery offers edit ${parseInt(snapshot)}, but ${answered} was acknowledged`,
  );
  const setAside = readdirSync(homeIn(folder)).filter((name) => name.includes('corrupt'));
  assert.deepEqual(setAside, []);
  await server.call('files/open', { path });
}

/**
 * Kills a server that is saving and storing edits without pause, and throws at the first thing lost.
 * Returns, by kind of document, how many kills left the save that was under way in each state.
 */
export async function killRepeatedly(folder: string, kills: number, seed: number) {
  const random = seededRandom(seed);
  const tally = {};
  let server = await startRemote(copySamplesTo(folder));
  try {
    const documents = [];
    for (const document of DOCUMENTS) {
      documents.push(await prepare(server, folder, document));
      tally[document.kind] = { old: 0, 'old, writing': 0, 'some new': 0, 'all new': 0 };
    }
    let edits = 0;
    for (let kill = 0; kill < kills; kill++) {
      const document = documents[kill % documents.length];
      const { path } = document;
      const keep = (edit: number) =>
        server.call('store/recovery/keep', { id: TAB, path, snapshot: snapshotOf(edit) });
      const closeTab = await server.edit(TAB);
      await keep((edits += 2));
      await document.save(server, 2);
      const started = performance.now();
      await document.save(server, 0);
      const saveTime = performance.now() - started;
      assert.deepEqual(document.leftovers(), [], 'a save left the temporary files of a killed one');

      // By the clock alone, few kills would fall between two renames.
      const moment =
        Math.floor(kill / documents.length) % 2
          ? sleep(random() * 3 * saveTime)
          : afterChanges(document.folders, Math.floor(random() * FOLDER_EVENTS));
      const [saves, kept] = await Promise.all([
        untilKilled(1, (count) => document.save(server, count)),
        untilKilled(edits + 1, keep),
        moment.then(server.kill),
      ]);
      await closeTab();
      tally[document.kind][outcomeOf(document, saves)]++;
      server = await startRemote(folder);
      await checkRestart(server, folder, path, (edits = kept));
    }
    return tally;
  } finally {
    await server.kill();
  }
}

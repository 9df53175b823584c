import { existsSync, mkdirSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { readSpecies } from '../../../targets/fmm/species/read.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { BALL_SCP, breedFile, breedScp, put, textResource } from '../../support/install.ts';
import { copySamplesTo } from '../server/remote.ts';

/** A folder with the samples, in which a word with a slash names a file. */
function setUp() {
  const folder = copySamplesTo(temporaryFolder());
  const at = (name: string) => join(folder, name);
  const words = (command: string) =>
    command.split(' ').map((word) => (word.includes('/') ? at(word) : word));
  const read = (name: string) => readFileSync(at(name), 'utf8');
  const contents = () =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return entry.isFile() ? `${path} ${statSync(path).ino} ${statSync(path).mtimeMs}` : path;
    });
  return {
    at,
    read,
    run: (command: string) => segue(...words(command)),
    async ok(command: string) {
      const { code, json } = await segueJson(...words(command));
      expect(code).toBe(0);
      return json;
    },
    change(name: string, old: string | RegExp, text: string) {
      expect(read(name)).toMatch(old);
      put(at(name), read(name).replace(old, text));
    },
    /** Expects that the command says all of `causes`, and changes nothing. */
    async refused(command: string, code: number, ...causes: string[]) {
      const before = contents();
      const outcome = await segue(...words(command));
      expect(outcome.code).toBe(code);
      for (const cause of causes) expect(outcome.stdout + outcome.stderr).toContain(cause);
      expect(contents()).toEqual(before);
    },
  };
}

describe('export clips', () => {
  const EXPORT = 'export clips pup/pup.glb --out mod/';

  it('leaves another model’s sidecar alone', async () => {
    const { at, refused } = setUp();
    put(at('mod/pup.glb'), readFileSync(at('pup/pup.glb')));
    put(at('mod/pup_clips.json'), '{ "clips": { "walk": { "events": { "thud": 0.1 } } } }');
    await refused(EXPORT, 2, 'pup_clips.json', '--force');
  });

  it('replaces a hand-written module only by force, and keeps it', async () => {
    const { at, ok, read, refused } = setUp();
    put(at('mod/pup_controller.lua'), '-- mine');
    await refused(EXPORT, 2, 'pup_controller.lua', '--force');
    expect((await ok(`${EXPORT} --force`)).replaced).toEqual([at('mod/pup_controller.lua')]);
    await ok('history mod/pup_controller.lua --restore 1');
    expect(read('mod/pup_controller.lua')).toBe('-- mine');
  });

  it('replaces its own earlier export whatever its line ends, until someone edits it', async () => {
    const { ok, read, change, refused } = setUp();
    await ok(EXPORT);
    change('mod/pup_controller.lua', /\n/g, '\r\n');
    change('pup/pup.segue.json', 'clip walk fade 0.1', 'clip walk fade 0.37');
    await ok(EXPORT);
    expect(read('mod/pup_controller.lua')).toMatch(/0\.37.*\r\n/);
    change('mod/pup_controller.lua', /$/, '-- mine');
    await refused(EXPORT, 2, 'edited since', '--force');
  });

  it('merges with what the user has added to an exported sidecar, again and again', async () => {
    const { ok, read, change, refused } = setUp();
    await ok(EXPORT);
    change(
      'mod/pup_clips.json',
      '"walk": {',
      '"mine": {},\n    // heavy\n    "walk": {\n      "mood": 1,',
    );
    change('mod/pup_clips.json', '"step_fl": 0.05', '"step_fl": 0.06');
    for (const [old, time] of [
      ['0.075', '0.08'],
      ['0.08', '0.09'],
    ]) {
      change('pup/pup_clips.json', `"step_fl": ${old}`, `"step_fl": ${time}`);
      const before = read('mod/pup_clips.json');
      expect((await ok(EXPORT)).merged).toHaveLength(1);
      expect(read('mod/pup_clips.json')).toBe(
        before.replace(`"step_fl": ${old}`, `"step_fl": ${time}`),
      );
    }
    change('pup/pup_clips.json', '"step_fl": 0.05', '"step_fl": 0.04');
    await refused(EXPORT, 2, 'clip run has been changed both there and here');
  });

  it('drops from a merged sidecar a clip that the source has renamed', async () => {
    const { ok, read, change } = setUp();
    await ok('export clips mouse/mouse.scp --out mod/');
    change('mod/mouse_clips.json', '{', '{ "mine": 1,');
    change('mouse/mouse.segue.json', '"listen"', '"hark"');
    await ok('export clips mouse/mouse.scp --out mod/');
    const { mine, clips } = JSON.parse(read('mod/mouse_clips.json'));
    expect([mine, 'hark' in clips, 'listen' in clips]).toEqual([1, true, false]);
  });

  it('says so when a sidecar could be either of two models’', async () => {
    const { at, ok } = setUp();
    put(at('a/pup.glb'), readFileSync(at('pup/pup.glb')));
    put(at('a/pup.bbmodel'), readFileSync(at('hoglet/models/hoglet.bbmodel')));
    put(at('a/pup_clips.json'), '{ "clips": { "walk": { "events": { "thud": 0.1 } } } }');
    for (const name of ['pup.glb', 'pup.bbmodel'])
      expect((await ok(`export clips a/${name} --out ${name}/`)).notes[0]).toMatch(
        /fit both pup.glb and pup.bbmodel.*rename it pup.bbmodel_clips.json/,
      );
  });

  it.each(['clips', 'graph'])(
    'keeps apart the %s of two breeds whose SCPs have one name',
    async (kind) => {
      const { at, ok, refused } = setUp();
      put(at('mouse/a.cat'), breedFile());
      put(at('mouse/b.cat'), breedFile(BALL_SCP));
      const { files } = await ok(`export ${kind} mouse/a.cat --out mod/`);
      await refused(`export ${kind} mouse/b.cat --out mod/`, 2, files[0], '--force');
      expect((await ok(`export ${kind} mouse/b.cat --out mod/ --as b`)).files).not.toContain(
        files[0],
      );
    },
  );
});

describe('inject --out', () => {
  it('does not turn another game file into the breed, but renews its own copy', async () => {
    const { at, ok, refused } = setUp();
    put(at('a/a.cat'), breedFile());
    put(at('a/hat.clo'), createContainer([textResource('LNZ', 'HAT')]));
    for (const frame of [1, 2]) put(at(`a/${frame}.scp`), breedScp(`frame ${frame}`));
    await refused('inject a/a.cat a/1.scp --out a/hat.clo', 2, 'HAT.lnz would be lost', '--force');
    await ok('inject a/a.cat a/1.scp --out a/copy.cat');
    put(at('a/a.cat'), breedFile(breedScp(), 'repainted'));
    await ok('inject a/a.cat a/2.scp --out a/copy.cat');
    put(at('a/copy.cat'), breedFile(breedScp(), 'painted by hand'));
    await refused('inject a/a.cat a/1.scp --out a/copy.cat', 2, 'HV.lnz would be lost');
  });
});

it('injects an SCP with a new error only by force, and then lives with that error', async () => {
  const { ok, change, refused } = setUp();
  const INJECT = 'inject dormouse/Dormouse.cat mouse/a.scp.txt';
  await ok('convert mouse/mouse.scp mouse/a.scp.txt');
  change('mouse/a.scp.txt', 'play hop', 'play 999');
  await refused(INJECT, 1, '999', 'Nothing was written');
  await ok(`${INJECT} --force`);
  change('mouse/a.scp.txt', 'play 999', 'frame 1\n    play 999');
  expect((await ok(INJECT)).replaced).toHaveLength(1);
});

describe('convert onto controller text', () => {
  const HEAD = 'scp 1\nstates 11\nneutral 5\nwildcard 0\n';
  const ANNOTATED = `# my breed\n${HEAD}\nstate 7 dashing\n\nclip skid 190..191\n\n# stops\naction 2 halt from dashing to 9 flagged\n  script\n    # gently\n    frames 190..192\n`;
  const CONVERT = 'convert a/new.scp a/old.scp.txt';

  it('carries its names and comments over', async () => {
    const { at, ok, read } = setUp();
    const added = 'action 3 from 9 to 9\n  script\n    frame 1\n';
    put(at('a/new.scp'), breedScp(`frames 190..192\n${added}`));
    put(at('a/old.scp.txt'), ANNOTATED);
    await ok(CONVERT);
    expect(read('a/old.scp.txt')).toBe(`${ANNOTATED}\n${added}`);
  });

  it.each([
    ['a comment whose script has changed', breedScp('frame 1'), ANNOTATED, 'gently'],
    [
      'one of two like comments',
      breedScp('frame 1'),
      ANNOTATED.replace('stops', 'gently'),
      'gently',
    ],
    ['the names of another species', BALL_SCP, ANNOTATED, 'dashing'],
    ['comments in text that does not parse', breedScp(), `${ANNOTATED}oops`, 'does not parse'],
  ])('refuses to lose %s', async (_, scp, text, cause) => {
    const { at, ok, refused } = setUp();
    put(at('a/new.scp'), scp);
    put(at('a/old.scp.txt'), text);
    await refused(CONVERT, 2, cause, '--force');
    await ok(`${CONVERT} --force`);
  });

  it('follows a renaming in the project, where the text is its own untouched work', async () => {
    const { ok, read, change } = setUp();
    await ok('convert mouse/mouse.scp mouse/out.scp.txt');
    change('mouse/mouse.segue.json', '"running"', '"dashing"');
    await ok('convert mouse/mouse.scp mouse/out.scp.txt');
    expect(read('mouse/out.scp.txt')).toContain('state 7 dashing');
  });
});

describe('export pet', () => {
  const GRAPH = 'export pet hoglet/models/hoglet.bbmodel --out server/';
  const PET = 'export pet hoglet/ --out server/';
  const SPECIES = 'server/models/hoglet.pet.yml';
  const modulesOf = (text) =>
    readSpecies({ name: 'a', text }).species.behaviors.map(({ name }) => name);

  it('keeps the settings and comments of the species file, even by force', async () => {
    const { ok, read, change, refused } = setUp();
    await ok(GRAPH);
    change(SPECIES, '  - hoglet\n', '  - hoglet: { stroll_speed: 1.5 } # brisk\nscale: 2\n');
    const tuned = read(SPECIES);
    await ok(GRAPH);
    change('server/pet_behaviors/hoglet.lua', /$/, '-- my places');
    await refused(GRAPH, 2, 'hoglet.lua', '--force');
    await ok(`${GRAPH} --force`);
    expect(read(SPECIES)).toBe(tuned);

    await ok(`${GRAPH} --graph-first --locomotion flying`);
    expect(read(SPECIES)).toBe(
      tuned.replace('GROUNDED', 'FLYING').replace('  - stay\n  - follow_owner\n', ''),
    );
  });

  it('applies its options to a species that it has no record of', async () => {
    const { at, ok, read } = setUp();
    put(at(SPECIES), 'locomotion: GROUNDED\nbehaviors: [stay, follow_owner, hoglet]\n');
    await ok(`${GRAPH} --graph-first --locomotion aquatic`);
    expect(read(SPECIES)).toContain('locomotion: AQUATIC');
    expect(modulesOf(read(SPECIES))).toEqual(['hoglet']);
  });

  it('keeps what was tuned working, as settings gain and lose their tags', async () => {
    const { at, ok, read, change, refused } = setUp();
    const project = JSON.parse(read('hoglet/models/hoglet.segue.json'));
    const withConditions = (...conditions) => {
      const [{ name: from }, { name: to }] = project.behavior.brain.states;
      project.behavior.brain.transitions = conditions.map((text) => ({ from, to, if: text }));
      put(at('hoglet/models/hoglet.segue.json'), JSON.stringify(project));
    };
    const idOf = (value) => read('server/pet_behaviors/hoglet.lua').match(`(\\w+) = ${value},`)[1];

    withConditions('time > 41');
    await ok(GRAPH);
    const plain = idOf(41);
    change(SPECIES, '  - hoglet\n', `  - hoglet: { ${plain}: 60 } # slow\n`);
    const tuned = read(SPECIES);

    withConditions('time > 41 and time < 42');
    await refused(GRAPH, 2, `sets ${plain}, which is now ${plain}_above and ${plain}_below`);
    change(SPECIES, plain, `${plain}_above`);
    for (const condition of ['time > 41 and time < 42', '42 > time and 41 < time']) {
      withConditions(condition);
      await ok(GRAPH);
      expect([idOf(41), idOf(42)]).toEqual([`${plain}_above`, `${plain}_below`]);
    }
    withConditions('time > 41');
    await ok(GRAPH);
    expect(read(SPECIES)).toBe(tuned);
  });

  it('lists the module in a species that was written by hand', async () => {
    const { ok, read } = setUp();
    const before = read('hoglet/models/hoglet.pet.yml');
    await ok('export pet hoglet/models/hoglet.bbmodel --out hoglet/');
    expect(read('hoglet/models/hoglet.pet.yml')).toBe(`${before}  - hoglet\n`);
    expect(modulesOf(read('hoglet/models/hoglet.pet.yml'))).toContain('hoglet');
  });

  it.each([
    ['model: newt\nlocomotion: GROUNDED\n', 'another model, newt'],
    ['model: hoglet\nlocomotion: FLYING\n', 'export for FLYING'],
    ['model: hoglet\nlocomotion: AQUATIC\n', 'export for AQUATIC'],
    ['model: hoglet\n\tscale: 2\n', 'line 2'],
    [Buffer.from('model: hoglet\nlocomotion: GROUNDED\nname: \xca\xee', 'latin1'), 'encoding'],
  ])('does not merge into %j', async (text, cause) => {
    const { at, refused } = setUp();
    put(at(SPECIES), text);
    await refused(GRAPH, 2, cause, '--force');
  });

  it('merges a species with what was tuned on the server', async () => {
    const { ok, read, change, refused } = setUp();
    await ok(PET);
    change(SPECIES, 'health: 10', 'health: 40');
    change('hoglet/models/hoglet.pet.yml', 'sniffs: 2', 'sniffs: 5');
    await ok(PET);
    expect(read(SPECIES)).toMatch(/health: 40.*sniffs: 5/s);
    change('hoglet/models/hoglet.pet.yml', 'health: 10', 'health: 20');
    await refused(PET, 2, 'both there and here', '--force');
  });

  it.each(['models', 'models/mine', 'pet_behaviors', '..', '../..'])(
    'finds the plugin’s folder from its %s',
    async (chosen) => {
      const { at, ok } = setUp();
      const plugin = 'server/plugins/FreeMinecraftModels';
      mkdirSync(at(`${plugin}/models/mine`), { recursive: true });
      const { files } = await ok(`export pet hoglet/ --out ${plugin}/${chosen}`);
      expect(files).toEqual([
        at(`${plugin}/models/hoglet.pet.yml`),
        at(`${plugin}/pet_behaviors/forage.lua`),
      ]);
    },
  );

  it('neither states nor ships a species that cannot be read', async () => {
    const { ok, change, refused } = setUp();
    await ok(PET);
    change('hoglet/models/hoglet.pet.yml', '  roamRadius', '\troamRadius');
    for (const command of ['inspect hoglet/', PET, `${PET} --force`])
      await refused(command, 2, 'hoglet.pet.yml: line 15', 'tab');
  });

  it.each(['forage.lua', 'wander.lua'])(
    'writes nothing while %s does not compile',
    async (name) => {
      const { at, refused } = setUp();
      put(at(`hoglet/pet_behaviors/${name}`), 'if then');
      await refused(PET, 1, `${name}, line 1`, 'Nothing was written');
    },
  );
});

describe('a script with errors', () => {
  it.each([
    ['clips', 'pup/pup.segue.json'],
    ['clips', 'mouse/mouse.segue.json'],
    ['pet', 'hoglet/models/hoglet.segue.json'],
  ])('stops export %s of %s', async (kind, name) => {
    const { at, read, refused } = setUp();
    const project = JSON.parse(read(name));
    project.actions[1] = { ...project.actions[1], drafts: { 0: 'frmae 1' } };
    put(at(name), JSON.stringify(project));
    await refused(`export ${kind} ${name} --out mod/`, 1, 'has errors');
  });

  it('stops the export of a controller that plays a clip which is gone', async () => {
    const { change, refused } = setUp();
    change('pup/pup.segue.json', 'clip eat', 'clip dine');
    await refused('export clips pup/pup.glb --out mod/', 1, 'dine');
  });
});

it('refuses an option that the export would ignore', async () => {
  await setUp().refused(
    'export pet hoglet/ --out mod/ --species Spike',
    2,
    '--species: this is for',
  );
});

it('does without a broken project when told to', async () => {
  const { at, ok, refused } = setUp();
  put(at('mouse/mouse.segue.json'), '{ "format": ');
  await refused(
    'convert mouse/mouse.scp mouse/a.scp',
    2,
    'mouse.segue.json',
    '--skip-broken-project',
  );
  await ok('convert mouse/mouse.scp mouse/a.scp --skip-broken-project');
  expect(existsSync(at('mouse/a.scp')) && readFileSync(at('mouse/a.scp'))).toEqual(
    readFileSync(SAMPLE),
  );
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { speciesFileStemOf } from '../../../../targets/fmm/export/identifiers.ts';
import { action, documentOf } from '../../../support/controllers.ts';
import { HOGLET, exported, machineOf, problemsOf, reopened, withBrain } from './exports.ts';

/** The entries of one of the module's tables, as text. */
function tableOf(result, table: string): Record<string, string> {
  const [, body] = new RegExp(`^local ${table} = \\{\\n(.*?)^\\}`, 'ms').exec(result.files[0].text);
  const entries = body.matchAll(/^ {2}(?:\[")?(\w+)(?:"\])? = (.*),/gm);
  return Object.fromEntries([...entries].map(([, key, value]) => [key, value]));
}

const settingsOf = (machine) => tableOf(exported(withBrain(HOGLET, machine)), 'SETTINGS');
const walker = (name: string, speed: number) =>
  ({ name, movement: { kind: 'goTo', thing: 'home', speed } }) as const;
const idsOfWalkers = (...names: string[]) =>
  Object.keys(settingsOf(machineOf(names.map((name) => walker(name, 1)))));
const parallel = (...conditions: string[]) =>
  settingsOf(
    machineOf([{ name: 'A' }, { name: 'B' }], ...conditions.map((text) => ['A', 'B', text])),
  );

describe('settings', () => {
  it('are readable in any script, and the same in every release', () => {
    const machine = machineOf(
      [
        { name: 'Стоит' },
        walker('Гуляет', 1),
        walker('睡觉', 2),
        walker('🐈', 3),
        walker('Größe', 4),
      ],
      ['Стоит', 'Гуляет', 'time > 5'],
    );
    expect(Object.keys(settingsOf(machine))).toMatchInlineSnapshot(`
      [
        "stoit_to_gulyaet_seconds_5vbo",
        "gulyaet_speed_omo2",
        "shui_jue_speed_esjj",
        "cat2_speed_4in3",
        "grosse_speed_0vst",
      ]
    `);
    const graph = withBrain(HOGLET, machine);
    expect(problemsOf(reopened(exported(graph)), graph.clips)).toEqual([]);
  });

  it('have no tag for Latin names that do not clash', () => {
    expect(idsOfWalkers('Stroll', 'Très Chat', 'lieDown', 'l’été', '???', 'Строл')).toEqual([
      ...['stroll', 'tres_chat', 'lie_down', 'l_ete', 'state'].map((stem) => `${stem}_speed`),
      expect.stringMatching(/^strol_speed_\w{4}$/),
    ]);
    expect(parallel('time > 1 and time < 2', 'chance(3)')).toEqual({
      a_to_b_seconds_above: '1',
      a_to_b_seconds_below: '2',
      a_to_b_chance: '3',
    });
  });

  it('stay as they are when a name that sounds alike is added', () => {
    const names = ['Stoit', 'Стоит', '猫', '毛'];
    expect(idsOfWalkers(...names)).toEqual(names.flatMap((name) => idsOfWalkers(name)));
  });

  it('of two transitions between the same states survive tuning a number', () => {
    const before = parallel('night and time > 1', 'rain and time > 2');
    const after = parallel('rain and time > 7.5', 'night and time > 1');
    expect(Object.keys(after)).toEqual(Object.keys(before).toReversed());
  });

  it('of exact copies are distinct', () => {
    expect(Object.values(parallel('chance(5)', 'chance(5)'))).toEqual(['5', '5']);
  });

  it('never take another meaning when a state or transition is added, removed or moved', () => {
    const long = 'x'.repeat(48);
    const names = [
      'A',
      'á',
      'A to B',
      'B',
      'b!',
      'B to B',
      'any',
      'Б',
      '🐈',
      '🐕',
      `${long}1`,
      `${long}2`,
    ];
    // Every number is different, so a setting's value says what it stands for.
    const states = names.map((name, index) => walker(name, index + 1));
    const ends = [null, ...names.slice(0, 6)].flatMap((from) =>
      ['B', 'b!', 'B', 'B to B'].map((to) => [from, to]),
    );
    const transitions = ends.map((pair, index) => [...pair, `time > ${100 + index}`]);
    const parts = fc.shuffledSubarray([...states, ...transitions], { minLength: 25 });
    const settingsOfParts = (chosen) =>
      settingsOf(
        machineOf(
          [walker('First', 99), ...chosen.filter((part) => !Array.isArray(part))],
          ...chosen.filter(Array.isArray),
        ),
      );
    for (const chosen of fc.sample(parts, { seed: 1, numRuns: 6 })) {
      const all = settingsOfParts(chosen);
      expect(settingsOfParts(chosen.toReversed())).toEqual(all);
      for (const [id, value] of Object.entries(settingsOfParts(chosen.slice(1))))
        expect(all[id] ?? value, id).toBe(value);
    }
  });
});

it('keeps the memories of like variables apart, in whichever order they come', () => {
  const sets = ['isFed', 'is_fed'].map((variable) => ({ variable, to: '3' }));
  const memoriesOf = (variables) => {
    const result = exported(withBrain(HOGLET, machineOf([{ name: 'A', sets }]), variables));
    const settings = tableOf(result, 'SETTINGS');
    return Object.entries(tableOf(result, 'VARIABLES'))
      .map(([memory, setting]) => [settings[JSON.parse(setting)], memory])
      .sort();
  };
  const memories = memoriesOf({ isFed: 1, is_fed: 2 });
  expect(memories).toHaveLength(2);
  expect(memoriesOf({ is_fed: 2, isFed: 1 })).toEqual(memories);
});

it('names an SCP’s animations after their actions, whichever others are pushed', () => {
  const scripts = [
    ['frames 0..19'],
    ['frames 0..39'],
    ['frames 0..59'],
    ['frames 0..59', 'frames 0..79'],
  ];
  const document = documentOf(
    scripts.map((texts, id) => action(id, 1, 1, ...texts)),
    {
      actions: { 0: { name: 'Спит' }, 1: { name: 'Ест' }, 2: { name: 'sit' }, 3: { name: 'walk' } },
    },
  );
  const animationsOf = (...actions: number[]) => {
    const pushes = actions.map((id) => ({ when: 'idle', choices: [{ action: id }] }));
    const graph = withBrain({ document, clips: null }, machineOf([{ name: 'A', pushes }]));
    return tableOf(exported(graph), 'ANIMATIONS');
  };
  expect(Object.keys(animationsOf(0, 1)).join()).toMatch(/^spit_\w{4},est_\w{4}$/);
  expect(animationsOf(1, 0)).toEqual(animationsOf(0, 1));
  expect(animationsOf(3)).toEqual({
    walk: '{ seconds = 3, is_base = true }',
    walk_2: '{ seconds = 4 }',
  });
  expect(animationsOf(2, 3)).toEqual({ sit: '{ seconds = 3 }', walk_2: '{ seconds = 4 }' });
});

describe('a species', () => {
  const filesOf = (species: string) => exported(HOGLET, { species }).files.map(({ name }) => name);

  it('has readable files of its own', () => {
    const names = ['Très Chat', 'Koshka', 'Кошка', 'ЖУК', '猫', '毛', 'ねこ', '고양이', '🐱', '→'];
    expect(names.map((name) => filesOf(name).join(' '))).toMatchInlineSnapshot(`
      [
        "pet_behaviors/tres_chat.lua models/tres_chat.pet.yml",
        "pet_behaviors/koshka.lua models/koshka.pet.yml",
        "pet_behaviors/koshka_qk06.lua models/koshka_qk06.pet.yml",
        "pet_behaviors/zhuk_wwc0.lua models/zhuk_wwc0.pet.yml",
        "pet_behaviors/mao_i8tl.lua models/mao_i8tl.pet.yml",
        "pet_behaviors/mao_q4b9.lua models/mao_q4b9.pet.yml",
        "pet_behaviors/neko_0wyd.lua models/neko_0wyd.pet.yml",
        "pet_behaviors/go_yang_i_ojw2.lua models/go_yang_i_ojw2.pet.yml",
        "pet_behaviors/cat_pgkf.lua models/cat_pgkf.pet.yml",
        "pet_behaviors/pet_t0vv.lua models/pet_t0vv.pet.yml",
      ]
    `);
  });

  it('has the same files however its letters are composed', () => {
    expect(filesOf('Ёжик'.normalize('NFD'))).toEqual(filesOf('Ёжик'));
  });

  it('names its model as the plugin does, and notes an id that says nothing', () => {
    const { files, notes } = exported(HOGLET, { model: 'Кошка' });
    expect(files[1].text).toMatch(/^model: ['"]?_____['"]?$/m);
    expect(notes).toContainEqual(expect.stringContaining('knows the model "Кошка" as _____'));
  });

  it('that is new gets a readable file name', () => {
    expect(['Big-Cat 2', '../up', 'Très Chat', 'Кошка'].map(speciesFileStemOf)).toEqual([
      'big-cat_2',
      '__up',
      'tres_chat',
      expect.stringMatching(/^koshka_\w{4}$/),
    ]);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkDocument } from '../../../../engine/checks/check.ts';
import type { MachineState } from '../../../../runtime/behavior/model.ts';
import { hogletProject } from '../../../../samples/hoglet/source/project.ts';
import { HOGLET_FOLDER } from '../../../support/pets.ts';
import { clipAction, clipDocument, tinyClips } from '../../../support/tiny-rig.ts';
import { HOGLET, exported, machineOf, problemsOf, reopened, sample, withBrain } from './exports.ts';

describe('the hoglet’s project', () => {
  it('is what its source generates', () => {
    expect(readFileSync(join(HOGLET_FOLDER, 'models', 'hoglet.segue.json'), 'utf8')).toBe(
      Buffer.from(hogletProject()).toString(),
    );
  });

  it('has no problems, and exports with no notes', () => {
    expect(checkDocument(HOGLET.document, 'flagged', null, HOGLET.clips)).toEqual([]);
    for (const keepsOwnerFirst of [true, false]) {
      const result = exported(HOGLET, { keepsOwnerFirst });
      expect(result).toMatchObject({ errors: [], notes: [] });
      expect(problemsOf(reopened(result), HOGLET.clips)).toEqual([]);
    }
  });
});

describe('refuses', () => {
  it('a document with no behavior', async () => {
    const { document, clips } = await sample('mouse/forager.segue.json');
    expect(
      exported({ document: { ...document, behavior: undefined as never }, clips }).errors,
    ).toEqual([expect.stringContaining('no behavior graph')]);
  });

  it('a faulty condition, and says where it is', () => {
    const machine = machineOf([{ name: 'A' }, { name: 'B' }], ['A', 'B', 'nihgt']);
    expect(exported(withBrain(HOGLET, machine))).toMatchObject({
      files: [],
      errors: [expect.stringMatching(/^In the transition from A to B, "nihgt": .*"night"/)],
    });
  });

  it('a graph with nothing to run', () => {
    expect(exported(withBrain(HOGLET, machineOf([]))).errors).toHaveLength(1);
    const chains = { kind: 'chain', chains: [], active: 'gone' } as const;
    expect(exported(withBrain(HOGLET, chains)).errors).toHaveLength(1);
  });
});

describe('notes', () => {
  const clips = tinyClips({
    idle: { seconds: 1, loop: true },
    nod: { seconds: 1, events: { dip: 0.5 } },
  });
  const pushes = [{ when: 'idle', choices: [{ action: 0 }] }] as const;
  const notesOf = (script: string, state: Partial<MachineState> = {}, condition = ''): string[] => {
    const document = clipDocument([clipAction(0, 1, 1, script)], {
      actions: { 0: { name: 'bob' } },
    });
    const machine = machineOf([{ name: 'A', pushes, ...state }], ['A', 'A', condition]);
    const result = exported(withBrain({ document, clips }, machine));
    expect(problemsOf(reopened(result), clips)).toEqual([]);
    return result.notes;
  };

  it.each([
    ['clip nod start 0.2', 'a part of "nod"'],
    ['clip nod end 0.2', 'a part of "nod"'],
    ['clip nod speed 2', 'at speed 2'],
    ['clip nod fade 0.3', 'cannot fade'],
    ['clip nod weight 0.5', 'cannot mix'],
    ['clip nod root_motion', 'no root motion'],
    ['clip nod for 3', 'cannot hold the last frame'],
    ['clip nod layer 1', 'leaves it out'],
    ['clip nod layer 1 wait', 'only waits'],
    ['clip nodd', 'no clip "nodd"'],
    ['stop', 'cannot stand still'],
    ['stop layer 2', 'no layers'],
    ['play 7', 'no action 7'],
  ])('the step "%s"', (script, text) => {
    const notes = notesOf(script);
    expect(notes).toEqual([expect.stringContaining(text)]);
    expect(notes[0]).toMatch(/^In action "bob", /);
  });

  it.each([
    ['danger', 'the threat'],
    ['at(food)', 'the food'],
    ['pickedUp', 'the setting picked_up'],
    ['hunger > 0.5', 'the setting hunger'],
    ['at(home)', 'only known to a wild pet'],
    ['present(water)', 'nearest water'],
    ['event(dip)', 'never comes'],
  ])('the condition "%s"', (condition, text) => {
    const notes = notesOf('clip idle', {}, condition);
    expect(notes).toEqual([expect.stringContaining(text)]);
    expect(notes[0]).toMatch(/^In the transition from A to A, /);
  });

  it.each<[Partial<MachineState>, string]>([
    [{ movement: { kind: 'wander', speed: 0.2 } }, 'cannot go slower'],
    [{ movement: { kind: 'fleeFrom', thing: 'owner', speed: 2 } }, 'brings it back'],
    [{ movement: { kind: 'goTo', thing: 'prey', speed: 2 } }, 'the prey'],
    [{ pushes: [{ when: 'idle', choices: [{ action: 0, layered: 0 }] }] }, 'is layered'],
    [{ pushes: [{ when: 'idle', choices: [{ action: 5 }] }] }, 'no action 5'],
    [{ sets: [{ variable: 'gone', to: '1' }] }, 'not a variable'],
  ])('the state %j', (state, text) => {
    const notes = notesOf('clip idle', state);
    expect(notes).toEqual([expect.stringContaining(text)]);
    expect(notes[0]).toMatch(/^In the state A, /);
  });

  it('a pose that nothing holds', () => {
    const once = { pushes: [{ when: 'enter', choices: [{ action: 0 }] }] } as const;
    expect(notesOf('clip nod', once)).toEqual([
      expect.stringContaining('cannot hold the last frame'),
    ]);
  });

  it('every movement of a stationary pet', () => {
    expect(exported(HOGLET, { locomotion: 'STATIONARY' }).notes).toEqual([
      expect.stringMatching(/^In the state Stroll and the state Approach, a stationary pet/),
    ]);
  });

  it('each animation that a Blockbench model needs, for a glTF and for an SCP', async () => {
    const pup = exported(await sample('pup/pup.glb'), { model: 'Pup', isBlockbench: false });
    expect(pup.notes).toContainEqual(expect.stringMatching(/pup\.bbmodel.*"sleep_to_lie"/));
    const mouse = exported(await sample('mouse/mouse.segue.json'), { isBlockbench: false });
    expect(mouse.notes).toContainEqual(expect.stringContaining('an SCP’s frames'));
    expect(mouse.notes).toContainEqual(expect.stringMatching(/critter\.bbmodel.*animations "/));
  });
});

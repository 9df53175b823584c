import type { Action } from '../../../../runtime/controller/model.ts';
import { clipDocument, tinyClips } from '../../../support/tiny-rig.ts';
import { machineOf, withBrain, type Graph } from './exports.ts';

export const AWKWARD = [
  ...['say "hi"', "it's", 'two\nlines', 'cr\r-- x', 'a]]b', '--[[', 'back\\slash', 'Éloïse', '犬'],
  ...['on', 'no', 'end', '012', '1:30', 'a: b # c', '../../up', 'C:\\x', 'nul', '__proto__'],
];

/** One name for a state, an action, a pose, a clip, a comment and a variable. */
export function graphNamed(name: string): Graph {
  const steps = [
    { kind: 'comment', text: name, trailing: false },
    { kind: 'clip', clip: name, options: {} },
  ] as const;
  const action: Action = { id: 0, from: 1, to: 1, flagged: false, scripts: [{ steps }] };
  const document = clipDocument([action], { states: { 1: { name } }, actions: { 0: { name } } });
  const machine = machineOf(
    [
      { name: 'First' },
      {
        name,
        pushes: [{ when: 'idle', choices: [{ action: 0 }, { action: 0 }] }],
        sets: [{ variable: name, to: '2' }],
      },
    ],
    ['First', name, 'time > 0.1'],
  );
  const clips = tinyClips({ [name]: { seconds: 0.5 } });
  return withBrain({ document, clips }, machine, { [name]: 1 });
}

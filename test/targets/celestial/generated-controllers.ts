import fc from 'fast-check';
import type { Action } from '../../../runtime/controller/model.ts';
import type { Operand, Step } from '../../../runtime/controller/steps.ts';

export const ACTION_COUNT = 12;

function sometimes<Value>(...values: Value[]): fc.Arbitrary<Value | undefined> {
  return fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
}

function rarely<Value>(...values: Value[]): fc.Arbitrary<Value | undefined> {
  return fc.oneof(
    { weight: 4, arbitrary: fc.constant(undefined) },
    { weight: 1, arbitrary: fc.constantFrom(...values) },
  );
}

function operand(min: number, max: number): fc.Arbitrary<Operand> {
  const number = fc.integer({ min, max });
  const range = fc.record({ between: fc.tuple(number, number) });
  return fc.oneof(number, number, range, fc.record({ between: fc.tuple(range, number) }));
}

function clipStep(clips: readonly string[]): fc.Arbitrary<Step> {
  return fc.record({
    kind: fc.constant('clip'),
    clip: fc.constantFrom(...clips),
    end: rarely(0, 0.1, 0.27, 9),
    seconds: rarely(0, 0.12, 0.3),
    wait: sometimes(true as const),
    options: fc.record({
      layer: rarely(0, 1, 2),
      loop: rarely(true, false),
      hold: rarely(true, false),
      fade: rarely(0, 0.3),
      speed: rarely(-1, 0, 0.7, 2),
      start: rarely(0, 0.1, 9),
      weight: rarely(0.5),
      mask: rarely(['head', '!root']),
      additive: rarely(true),
      root_motion: rarely(true),
    }),
  });
}

/** Steps name only later actions, or missing ones, so that every push ends soon. */
function steps(clips: readonly string[], id: number, depth: number): fc.Arbitrary<Step[]> {
  const [action, times] = [operand(id + 1, ACTION_COUNT + 1), operand(0, 2)];
  const kind = <Kind extends string>(name: Kind): fc.Arbitrary<Kind> => fc.constant(name);
  const memory = fc.constantFrom('none', 'store', 'recall');
  const choices: fc.Arbitrary<Step>[] = [
    ...Array.from({ length: 6 }, () => clipStep(clips)),
    fc.record({ kind: kind('stop'), layer: sometimes(0, 1), fade: sometimes(0, 0.5) }),
    fc.record({ kind: kind('call'), action, times, memory }),
    fc.record({ kind: kind('route'), action }),
    fc.record({ kind: kind('layer'), action, times, layer: operand(0, 7) }),
    fc.constantFrom<Step>(
      { kind: 'comment', text: ']] "note"', trailing: false },
      { kind: 'cue', cue: 1 },
      { kind: 'verb', verb: 'endPos', operands: [] },
    ),
  ];
  if (depth > 0) {
    const block = { body: steps(clips, id, depth - 1), end: kind('plain') };
    choices.push(
      fc.record({ kind: kind('loop'), times, ...block }),
      fc.record({ kind: kind('chance'), percent: operand(0, 100), ...block }),
      fc.record({ kind: kind('chance'), percent: operand(0, 100), ...block }),
      fc.record({ kind: kind('else'), ...block }),
      fc.record({ kind: kind('else'), ...block }),
    );
  }
  return fc.array(fc.oneof(...choices), { maxLength: 4 });
}

export function generatedActions(clips: readonly string[]): fc.Arbitrary<Action[]> {
  const state = fc.constantFrom(1, 2, 3, 4, 1, 2, 3, 4, 0, 9);
  return fc.tuple(
    ...Array.from({ length: ACTION_COUNT }, (_, id) =>
      fc.record({
        id: fc.constant(id),
        from: state,
        to: state,
        flagged: fc.boolean(),
        scripts: fc.array(fc.record({ steps: steps(clips, id, 2) }), { maxLength: 3 }),
      }),
    ),
  );
}

import { expect, it } from 'vitest';
import { MirrorReceiver, MirrorSender } from '../../../renderer/scope/workers/mirror.ts';
import { framesScript } from '../../../runtime/controller/steps.ts';

it('sends each action to a worker once, and rebuilds the same controller there', () => {
  const actions = [0, 1, 2].map((id) => ({
    id,
    from: 1,
    to: 1,
    flagged: false,
    scripts: [framesScript(id, 9)],
  }));
  const before = { stateCount: 2, neutral: null, wildcard: 0, actions };
  const after = { ...before, actions: [actions[2], { ...actions[0], to: 0 }] };
  const [sender, receiver] = [new MirrorSender(), new MirrorReceiver()];

  const sent = [before, after, before].map((controller) =>
    structuredClone(sender.controller(controller)),
  );
  expect(sent.map(({ fresh }) => fresh.length)).toEqual([3, 1, 0]);
  expect(sent.map((controller) => receiver.controller(controller))).toEqual([
    before,
    after,
    before,
  ]);
});

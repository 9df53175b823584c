import { hasSameTurns, partnerOf, stallsOf, takesTurns } from '../controller/dialog.ts';
import { problem, type CheckContext, type Problem } from './problem.ts';

/** One finding for each pair that some choice of scripts would leave waiting. */
export function* checkDialogs({ document, controller, names }: CheckContext): Iterable<Problem> {
  const seen = new Set<string>();
  for (const action of controller.actions.filter(takesTurns)) {
    const partner = partnerOf(document, action.id);
    if (!partner || seen.has(`${partner.id} ${action.id}`)) continue;
    seen.add(`${action.id} ${partner.id}`);
    // The cat has a pair with uneven turns, in which one pet is left listening, so the game must end that.
    const fewestWaiting = hasSameTurns(action, partner) ? 1 : 2;
    const stalled = action.scripts
      .flatMap((own, script) =>
        partner.scripts.map((other, partnerScript) => ({
          script,
          partnerScript,
          stalls: stallsOf(own, other),
        })),
      )
      .find(({ stalls }) => stalls.filter((stall) => stall !== null).length >= fewestWaiting);
    if (!stalled) continue;
    const [ours, theirs] = stalled.stalls;
    const [waiter, awaited] = ours === null ? [partner, action] : [action, partner];
    const what =
      ours !== null && theirs !== null
        ? `${names.action(action.id)} and ${names.action(partner.id)} leave both pets waiting, at their "listen" ${ours + 1} and ${theirs + 1}: one of them lacks a "doneTalking" before that`
        : `${names.action(waiter.id)} is left waiting at its "listen" ${(ours ?? theirs ?? 0) + 1}, since ${names.action(awaited.id)} ends without another "doneTalking"`;
    yield problem('dialog-stall', `${what}. That these two play together is inferred.`, {
      action: waiter.id,
      script: waiter === action ? stalled.script : stalled.partnerScript,
    });
  }
}

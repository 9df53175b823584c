import { retarget, type Playback } from '../../../engine/clips/edits.ts';
import { describeSeconds } from '../../../runtime/clips/clip-set.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { ask } from '../../scope/ask.tsx';
import { edit } from '../../scope/document.ts';
import { currentClips } from '../../scope/model.ts';

function describe({ loop, seconds }: Playback): string {
  return listOf([
    ...(loop === undefined ? [] : [loop ? 'loops' : 'does not loop']),
    ...(seconds === undefined ? [] : [`lasts ${describeSeconds(seconds)}`]),
  ]);
}

/** The settings of `one` that `other` also has, with another value. */
function contested(one: Playback, other: Playback): Playback {
  const differs = (key: keyof Playback): boolean =>
    other[key] !== undefined && other[key] !== one[key];
  return {
    loop: differs('loop') ? one.loop : undefined,
    seconds: differs('seconds') ? one.seconds : undefined,
  };
}

/** Gives a lost clip's events and steps to another, and asks if their settings disagree. False if cancelled. */
export async function moveEntry(from: string, to: string): Promise<boolean> {
  const set = currentClips();
  const entryOf = (clip: string): Playback =>
    set?.settings.entries.findLast(({ name }) => name === clip) ?? {};
  const lost = entryOf(from);
  // The model file may give the clip a loop flag too.
  const own = { ...entryOf(to), loop: entryOf(to).loop ?? set?.find(to)?.animation.loop };
  let chosen = contested(own, lost);
  if (describe(chosen)) {
    const offered = contested(lost, own);
    const choice = await ask(
      `Keep the settings of "${to}"?`,
      `"${to}" ${describe(chosen)}, but "${from}" ${describe(offered)}. Either way, "${to}" gets the events and steps.`,
      ['Replace Settings', 'Keep Settings'],
    );
    if (choice === null) return false;
    if (choice === 'Replace Settings') chosen = offered;
  }
  return edit(`Use "${to}"`, (document) => retarget(document, from, to, chosen));
}

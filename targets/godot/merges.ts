import { diff3Merge } from 'node-diff3';
import { WouldLose } from '../../engine/errors.ts';
import { listOf } from '../../runtime/common/prose.ts';
import type { Versions } from '../exporter.ts';

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** Where the user and the export have changed the same lines, the user's stay. */
export function mergeScene({ theirs, ours, earlier }: Versions): string {
  if (earlier === null && theirs !== ours)
    throw new WouldLose('it is another scene of the same name');
  return diff3Merge(linesOf(theirs), linesOf(earlier ?? ours), linesOf(ours))
    .flatMap(({ ok, conflict }) => ok ?? conflict?.a ?? [])
    .join('\n');
}

/** Godot keeps the model's id in this file, so only the settings that the addon depends on are put in. */
export function mergeImportSettings({ theirs, ours }: Versions): string {
  const [params = '', subresources = ''] = (ours.split('[params]\n')[1] ?? '').split(
    /(?=^_subresources)/m,
  );
  const playerSettings = [...(subresources.match(/"\w+\/\w+": \w+/g) ?? [])];
  const isPlayerSet = playerSettings.every((setting) => theirs.includes(setting));
  if (!theirs.includes('[params]') || (!isPlayerSet && /^_subresources=\{\s*"/m.test(theirs)))
    throw new WouldLose(
      `it has settings of its own, but its AnimationPlayer lacks ${listOf(playerSettings)}`,
    );
  const wanted = [...linesOf(params), ...(isPlayerSet ? [] : [subresources.trim()])].filter(
    Boolean,
  );
  const lines = linesOf(theirs.trimEnd());
  for (const setting of wanted) {
    const at = lines.findIndex((line) => line.split('=')[0] === setting.split('=')[0]);
    lines[at < 0 ? lines.length : at] = setting;
  }
  return `${lines.join('\n')}\n`;
}

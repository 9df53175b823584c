import { count } from '../../runtime/common/prose.ts';
import type { Labels } from './document.ts';

/** What to tell someone who writes an SCP while the text of some of its scripts does not parse. */
export function draftNotes({ actions }: Labels): string[] {
  const drafts = Object.values(actions).flatMap((label) => Object.keys(label.drafts ?? {})).length;
  if (drafts === 0) return [];
  return [
    `${count(drafts, 'script has', 'scripts have')} errors: the last good version was saved, and the text is kept in the project.`,
  ];
}

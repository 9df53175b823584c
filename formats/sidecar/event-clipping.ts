import { z } from 'zod';
import type { ClipEvent } from '../../runtime/clips/model.ts';
import { readJson } from '../json.ts';
import { encodeText } from '../text.ts';

const FORMAT = 'segue-event';

const schema = z.object({ format: z.literal(FORMAT), name: z.string(), time: z.number() });

/** A copied event as text for the system clipboard, so that it reaches other windows. */
export function printEventClipping({ name, time }: ClipEvent): string {
  return JSON.stringify({ format: FORMAT, name, time });
}

/** Null for text that is not a copied event. */
export function parseEventClipping(text: string): ClipEvent | null {
  if (!text.startsWith(`{"format":"${FORMAT}"`)) return null;
  const { name, time } = readJson({ name: 'The clipboard', bytes: encodeText(text) }, schema);
  return { name, time };
}

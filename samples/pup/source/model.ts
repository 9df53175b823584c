import { writeGlb } from './glb.ts';
import { CLIPS } from './motion/clips.ts';

/** Laid out as Prettier would: it keeps an object open if its first key is on a new line. */
function clipSettings(): string {
  const clips = Object.fromEntries(CLIPS.map(({ name, loop, events }) => [name, { loop, events }]));
  return `${JSON.stringify({ clips }, null, 2)}\n`;
}

export async function pupFiles(): Promise<Map<string, Uint8Array>> {
  return new Map([
    ['pup.glb', await writeGlb(CLIPS)],
    ['pup_clips.json', new TextEncoder().encode(clipSettings())],
  ]);
}

// The names that Reflet and the Petz community give to the game's numbers, each list in order from 0.

export function wordsIn(list: string): readonly string[] {
  return list.trim().split(/\s+/);
}

export const CUES = wordsIn(`
  introDone introNotDone grabObject releaseObject lookAtInterest lookAtInteractor useObject
  swatObject gnawObject scratchObject digHole fillHole trip snoreActive snoreIn snoreOut
  snoreDream ateFood scare stepHandL stepHandR stepFootL stepFootR stompHandL stompHandR
  stompFootL stompFootR land scuff showLinez hideLinez NONE cursor shelf otherPet focusSprite1
  focusSprite2 focusSprite3 percentChance ifSoundAdult isAdoptionKit
`);

export function cueName(cue: number): string {
  return CUES[cue] ?? `cue ${cue}`;
}

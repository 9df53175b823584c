import type { LookTarget } from './run-events.ts';

const LOOKS = new Map<string, { target: LookTarget; isEyesOnly: boolean }>([
  ['lookForward0', { target: 'forward', isEyesOnly: false }],
  ['lookForwardEyes0', { target: 'forward', isEyesOnly: true }],
  ['lookAtUser0', { target: 'viewer', isEyesOnly: false }],
  ['lookAtSprite1', { target: 'viewer', isEyesOnly: false }],
  ['lookAtSpriteEyes1', { target: 'viewer', isEyesOnly: true }],
  ['lookAtRandomPt0', { target: 'elsewhere', isEyesOnly: false }],
  ['lookAtRandomPtEyes0', { target: 'elsewhere', isEyesOnly: true }],
  ['lookAtLocation2', { target: 'elsewhere', isEyesOnly: false }],
  ['lookAtLocationEyes2', { target: 'elsewhere', isEyesOnly: true }],
]);

/** Undefined for a verb that does not turn the head or the eyes. */
export function lookOfVerb(verb: string): { target: LookTarget; isEyesOnly: boolean } | undefined {
  return LOOKS.get(verb);
}

import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import type { FrameIndex } from '../ballz/frames.ts';
import {
  effectiveController,
  isForPetz,
  lacksParent,
  type ControllerDocument,
} from '../controller/document.ts';
import { namesOf } from '../controller/names.ts';
import { checkBehavior } from './behavior.ts';
import { checkSpeeds, checkSteering } from './blends.ts';
import { checkJoins } from './clip-steps.ts';
import { checkClips } from './clips.ts';
import { checkCallCycles } from './cycles.ts';
import { checkDialogs } from './dialogs.ts';
import { checkEmptyLinks } from './links.ts';
import { bySeverity, problem, type CheckContext, type Problem } from './problem.ts';
import { checkReachability, checkRouteLengths } from './reachability.ts';
import { checkScripts } from './scripts.ts';
import { checkActions, checkFlags, checkNewActions, checkStateNumbers } from './structure.ts';

type Check = (context: CheckContext) => Iterable<Problem>;

const LOCAL_CHECKS: Check[] = [
  checkStateNumbers,
  checkActions,
  checkScripts,
  checkCallCycles,
  checkFlags,
  ({ clips }) => (clips ? checkClips(clips) : []),
  checkJoins,
  checkEmptyLinks,
  checkSteering,
  checkSpeeds,
];
const WHOLE_GRAPH_CHECKS: Check[] = [checkReachability, checkBehavior];
/** The game gives up on a long route and pushes only the actions that it knows. A mod's code does neither. */
const PETZ_CHECKS: Check[] = [checkNewActions, checkRouteLengths, checkDialogs];

const askForParent: Check = () => [
  problem(
    'needs-parent',
    'This file has no action 0, so it looks like a breed. Give its species SCP as the parent to check calls and routes.',
    {},
  ),
];

/** These look at pairs of states or of actions, so their time grows faster than the file. */
const PAIRWISE_CHECKS: readonly Check[] = [checkJoins, checkRouteLengths];

export type CheckScope = 'everything' | 'linear' | 'all-pairs';

/** Every problem in a document, the most severe first. Without `frames`, frame numbers are trusted. */
export function checkDocument(
  document: ControllerDocument,
  rule: Rule,
  frames: FrameIndex | null,
  clips: ClipSet | null = null,
  scope: CheckScope = 'everything',
  /** Those of a place that the document can be exported to. */
  targetChecks: readonly Check[] = [],
): Problem[] {
  const context = {
    document,
    controller: effectiveController(document),
    names: namesOf(document),
    rule,
    frames,
    clips,
  };
  return [
    ...LOCAL_CHECKS,
    ...(lacksParent(document) ? [askForParent] : WHOLE_GRAPH_CHECKS),
    ...(isForPetz(document) && !lacksParent(document) ? PETZ_CHECKS : []),
    ...targetChecks,
  ]
    .filter((check) => scope !== (PAIRWISE_CHECKS.includes(check) ? 'linear' : 'all-pairs'))
    .flatMap((check) => [...check(context)])
    .sort(bySeverity);
}

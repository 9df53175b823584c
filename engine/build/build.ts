import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf, type Skeleton } from '../../runtime/clips/model.ts';
import { LARGEST_SCALE, NO_SETTINGS } from '../../runtime/clips/settings.ts';
import { bestBy, mapValues, sameItems } from '../../runtime/common/collections.ts';
import { capitalised, listOf } from '../../runtime/common/prose.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
import { blendOf, inputsOf } from '../../runtime/controller/playable.ts';
import { clipSetOf } from '../clips/assembled.ts';
import { addPoint, blendsOf, changeBlend } from '../clips/blend-edits.ts';
import { distinctName, tellingWords } from '../clips/clip-names.ts';
import { setClosed, setEntityOptions, setLoop } from '../clips/edits.ts';
import { deciderOf } from '../clips/join-edits.ts';
import { applyMending, planMending } from '../clips/mend.ts';
import { NEAR_POSE, SAME_POSE, loopMismatch, mismatchOf, shapeAt } from '../clips/mismatch.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { setStart } from '../controller/edits/states.ts';
import { hubState } from '../controller/suggestions.ts';
import { acceptProposal, actionPlaying } from './accept.ts';
import { proposeBehavior, withNewReactions } from './behaviors.ts';
import { forwardOf, isAlongSpeed, plainGaits } from './locomotion.ts';
import { proposeController } from './propose.ts';
import { liveliness, type Casting, type Role } from './roles.ts';
import { withStandingPose } from './standing.ts';
import type { BehaviorStyle } from './styles.ts';
import { USES_OF_STYLE, usesOf } from './uses.ts';

/** The sandbox is a few dozen blocks across, so a model outside these sizes is scaled to the usual one. */
const SIZES = { smallest: 0.3, usual: 2, largest: 10 };

/** As a share of the model's size. A link across more than this is worth an inertial blend, even where a fade would just hide it. */
const FAR_APART = 0.1;

export interface Built {
  document: ControllerDocument;
  /** What the user should know of the result. */
  notes: string[];
}

/** Of one role's clips, the plainest, with its mirror image and its numbered variants. */
function plainFamily(set: ClipSet, clips: readonly Clip[], idle: Clip | undefined): Clip[] {
  const familyOf = (clip: Clip): string[] =>
    tellingWords(set, clip).filter((word) => !/^(left|right|[lr]|\d+)$/.test(word));
  const awayFromIdle = (clip: Clip): number =>
    idle ? mismatchOf(set, shapeAt(set, idle, 0), shapeAt(set, clip, 0)).mean : 0;
  // A clip that hardly moves is only the pose that another ends in.
  const plainest = bestBy(
    clips,
    (clip) => Number(liveliness(set, clip) > 0) * 100 - familyOf(clip).length - awayFromIdle(clip),
  );
  return clips.filter((clip) => plainest && sameItems(familyOf(clip), familyOf(plainest)));
}

/** An entity faces +Z, and a brain moves it by blocks. A setting that the user has made stays. */
function fittedToWorld(
  document: ControllerDocument,
  set: ClipSet,
  gaits: readonly Clip[],
  style: BehaviorStyle,
): Built {
  const { yaw_offset, scale } = set.entity;
  const size = sizeOf(set.skeleton);
  const turn = (360 - 90 * Math.round((forwardOf(set, gaits) ?? 0) / (Math.PI / 2))) % 360;
  const turns = yaw_offset === undefined && turn !== 0;
  const isWalked = style === 'companion' || style === 'animal';
  const fit = Number((SIZES.usual / size).toPrecision(2));
  const scales =
    isWalked &&
    scale === undefined &&
    (size < SIZES.smallest || size > SIZES.largest) &&
    fit <= LARGEST_SCALE;
  return {
    document:
      turns || scales
        ? setEntityOptions(document, {
            ...(turns && { yaw_offset: turn }),
            ...(scales && { scale: fit }),
          })
        : document,
    notes: [
      ...(turns ? [`It is turned by ${turn}°, so that it walks the way that it faces.`] : []),
      ...(scales
        ? [`It is scaled by ${fit}, to suit the distances that its behavior goes by.`]
        : []),
    ],
  };
}

/** Of the actions that are new: each that pops, cuts into a loop, or fades from one loop into another. */
function withMendedJoins(
  document: ControllerDocument,
  set: ClipSet,
  old: Controller,
): ControllerDocument {
  const mending = planMending(document, set, 'flagged', (join) => {
    const action = findAction(document.controller, deciderOf(join).action);
    const isLoop = action?.from === action?.to && !action?.interrupts;
    return (
      !findAction(old, action?.id ?? -1) &&
      (join.isPop || (!isLoop && (join.when === 'any moment' || join.mismatch > FAR_APART)))
    );
  });
  return applyMending(document, mending);
}

/**
 * Gives a model the controller and the behavior that a casting describes. Whatever it has already
 * stays, so building again adds only what is new.
 */
export function buildCreature(
  before: ControllerDocument,
  skeleton: Skeleton,
  casting: Casting,
  style: BehaviorStyle,
): Built {
  const standsAbout = USES_OF_STYLE[style] && before.controller.actions.length === 0;
  const posed = standsAbout
    ? withStandingPose(before, clipSetOf(skeleton, before.model ?? NO_SETTINGS), casting)
    : { document: before, casting, notes: [] };
  const { document, notes } = buildFromClips(posed.document, skeleton, posed.casting, style);
  return { document, notes: [...posed.notes, ...notes] };
}

function buildFromClips(
  before: ControllerDocument,
  skeleton: Skeleton,
  casting: Casting,
  style: BehaviorStyle,
): Built {
  const setOf = ({ model = NO_SETTINGS }: ControllerDocument): ClipSet =>
    clipSetOf(skeleton, model);
  const isPlayed = ({ key }: Clip): boolean =>
    actionPlaying(before.controller, setOf(before), key) !== undefined;
  const isListed = ({ key }: Clip): boolean =>
    setOf(before).settings.entries.some(({ name }) => name === key);
  const flagged = setOf(before).clips.reduce((edited, clip) => {
    const loop = isPlayed(clip) ? clip.loop : (casting.parts.get(clip.key)?.loop ?? clip.loop);
    return loop === clip.loop && isListed(clip) ? edited : setLoop(edited, clip.key, loop);
  }, before);
  const clipsAs = (set: ClipSet, role: Role): Clip[] =>
    set.clips.filter(({ key }) => casting.parts.get(key)?.role === role);
  const loopingGaits = (set: ClipSet): Clip[] => clipsAs(set, 'gait').filter(({ loop }) => loop);
  const fitted =
    before.controller.actions.length > 0
      ? { document: flagged, notes: [] }
      : fittedToWorld(flagged, setOf(flagged), loopingGaits(setOf(flagged)), style);

  const seamed = setOf(fitted.document).clips.filter((clip) => {
    const { worst, mean } =
      clip.loop && !isPlayed(clip) && casting.parts.get(clip.key)?.role !== 'other'
        ? loopMismatch(setOf(fitted.document), clip)
        : { worst: 0, mean: 0 };
    // Unless it is a gait, one that ends in another posture is no loop with a seam, and closing it would hide that.
    return worst > SAME_POSE && (mean <= NEAR_POSE || casting.parts.get(clip.key)?.role === 'gait');
  });
  const closed = seamed.reduce((edited, { key }) => setClosed(edited, key, true), fitted.document);
  const set = setOf(closed);
  const idle = set.find(casting.idle ?? '');
  // A brain walks forwards, so only a game's own input has a use for strafes.
  const gaits = plainGaits(set, loopingGaits(set)).filter(
    (gait) => style === 'character' || style === 'none' || isAlongSpeed(gait),
  );
  const moves = [...(idle ? [idle] : []), ...gaits.map(({ clip }) => clip)];
  const blend = blendsOf(before.controller).find(
    ({ step }) =>
      blendOf(step).points.length > 1 &&
      blendOf(step).points.some(({ clip }) => moves.some(({ key }) => key === clip)),
  );
  const grown = blend
    ? changeBlend(closed, blend.place, (step) =>
        gaits.reduce(
          (wider, { clip }) => (isPlayed(clip) ? wider : addPoint(wider, set, clip)),
          step,
        ),
      )
    : closed;
  const accepted = acceptProposal(
    grown,
    set,
    proposeController(set, casting, gaits, !blend && moves.some(isPlayed)),
  );
  const mended = withMendedJoins(accepted, set, before.controller);
  const home = idle && actionPlaying(mended.controller, set, idle.key)?.from;
  const startsElsewhere =
    before.controller.actions.length === 0 &&
    home !== undefined &&
    home !== hubState(mended.controller);
  const document = startsElsewhere ? setStart(mended, home) : mended;
  const notes = [...fitted.notes];
  if (seamed.length > 0)
    notes.push(
      `It closes the seam of ${listOf(seamed.map((clip) => distinctName(set, clip)))}, which would pop on every pass.`,
    );
  if (gaits.length > 0 && !gaits.some(({ stride }) => stride))
    notes.push(
      'It has no feet on the ground to measure, so its gaits keep their own rate, and it moves at whatever speed it is given.',
    );

  const { controller } = document;
  const actionsOf = (clips: readonly Clip[]): number[] =>
    clips.flatMap(({ key }) => actionPlaying(controller, set, key)?.id ?? []);
  const [resting] = actionsOf(idle ? [idle] : []);
  if (style === 'none') return { document, notes };
  const [attacks = [], hits = [], deaths = []] = (['attack', 'hit', 'death'] as const).map((role) =>
    actionsOf(plainFamily(set, clipsAs(set, role), idle)),
  );
  if (before.behavior) {
    const fresh = (actions: number[]): number[] =>
      actions.filter((id) => !findAction(before.controller, id));
    const inputs = inputsOf(controller).filter(
      (name) => name !== REAL_SPEED && !inputsOf(before.controller).includes(name),
    );
    const behavior = withNewReactions(before.behavior, {
      attacks: fresh(attacks),
      hits: fresh(hits),
      deaths: fresh(deaths),
      inputs,
    });
    return { document: behavior === before.behavior ? document : { ...document, behavior }, notes };
  }
  if (resting === undefined)
    return {
      document,
      notes: [...notes, 'No clip loops, so it has no idle and gets no behavior.'],
    };
  const uses = usesOf(set, casting);
  const staysPut = (id: number): boolean =>
    [findAction(controller, id)?.from, findAction(controller, id)?.to].every(
      (state) => state === findAction(controller, resting)?.from || state === controller.wildcard,
    );
  const spareIdles = clipsAs(set, 'idle').filter(
    (clip) =>
      clip !== idle &&
      !Object.values(uses).includes(clip.key) &&
      /^(idle|\d+|head|low|look|around|break|alt| )+$/.test(
        tellingWords(set, clip).join(' ') || 'idle',
      ),
  );
  const ahead = gaits.filter(({ direction }) => direction === 0);
  const behavior = proposeBehavior(document, style, {
    idle: resting,
    gaits: ahead.flatMap(({ clip, speed }) =>
      actionsOf([clip]).map((action) => ({
        name: capitalised(distinctName(set, clip).replace(/["\\]/g, '')),
        action,
        speed,
      })),
    ),
    uses: mapValues(uses, (key) =>
      key === null ? undefined : actionPlaying(controller, set, key)?.id,
    ),
    fidgets: [
      ...actionsOf(
        plainFamily(set, clipsAs(set, 'gesture'), idle).filter(
          ({ key, loop }) => !loop && !Object.values(uses).includes(key),
        ),
      ).filter(staysPut),
      ...actionsOf(spareIdles),
    ],
    attacks,
    hits,
    deaths,
    inputs: inputsOf(controller).filter((name) => name !== REAL_SPEED),
    scale: set.entity.scale ?? 1,
  });
  return { document: { ...document, behavior }, notes };
}

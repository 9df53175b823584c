import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf, type Skeleton } from '../../runtime/clips/model.ts';
import { LARGEST_SCALE, NO_SETTINGS } from '../../runtime/clips/settings.ts';
import { bestBy, sameItems } from '../../runtime/common/collections.ts';
import { capitalised } from '../../runtime/common/prose.ts';
import { inputsOf } from '../../runtime/controller/playable.ts';
import { clipSetOf } from '../clips/assembled.ts';
import { distinctName, tellingWords } from '../clips/clip-names.ts';
import { setEntityOptions, setLoop } from '../clips/edits.ts';
import { mismatchOf, shapeAt } from '../clips/mismatch.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { acceptProposal, actionPlaying } from './accept.ts';
import { proposeBehavior } from './behaviors.ts';
import { forwardOf, isAlongSpeed, plainGaits } from './locomotion.ts';
import { proposeController } from './propose.ts';
import { liveliness, type Casting, type Role } from './roles.ts';
import type { BehaviorStyle } from './styles.ts';

/** The sandbox is a few dozen blocks across, so a model outside these sizes is scaled to the usual one. */
const SIZES = { smallest: 0.3, usual: 2, largest: 10 };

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

  const set = setOf(fitted.document);
  const idle = set.find(casting.idle ?? '');
  // A brain walks forwards, so only a game's own input has a use for strafes.
  const gaits = plainGaits(set, loopingGaits(set)).filter(
    (gait) => style === 'character' || style === 'none' || isAlongSpeed(gait),
  );
  const keepsApart = [...(idle ? [idle] : []), ...gaits.map(({ clip }) => clip)].some(isPlayed);
  const document = acceptProposal(
    fitted.document,
    set,
    proposeController(set, casting, gaits, keepsApart),
  );
  const notes = [...fitted.notes];
  if (gaits.length > 0 && !gaits.some(({ stride }) => stride))
    notes.push(
      'It has no feet on the ground to measure, so its gaits keep their own rate, and it moves at whatever speed it is given.',
    );

  const { controller } = document;
  const actionsOf = (clips: readonly Clip[]): number[] =>
    clips.flatMap(({ key }) => actionPlaying(controller, set, key)?.id ?? []);
  const [resting] = actionsOf(idle ? [idle] : []);
  if (style === 'none' || before.behavior) return { document, notes };
  if (resting === undefined)
    return {
      document,
      notes: [...notes, 'No clip loops, so it has no idle and gets no behavior.'],
    };
  const [attacks = [], hits = [], deaths = []] = (['attack', 'hit', 'death'] as const).map((role) =>
    actionsOf(plainFamily(set, clipsAs(set, role), idle)),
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
    attacks,
    hits,
    deaths,
    inputs: inputsOf(controller).filter((name) => name !== REAL_SPEED),
    scale: set.entity.scale ?? 1,
  });
  return { document: { ...document, behavior }, notes };
}

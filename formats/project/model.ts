import { z } from 'zod';
import { isWholeTrack } from '../../engine/clips/imported.ts';
import { LIMITS } from '../../engine/limits.ts';
import { TRACK_PATHS } from '../../runtime/clips/model.ts';
import { LARGEST_SCALE } from '../../runtime/clips/settings.ts';
import { count } from '../../runtime/common/prose.ts';
import { lengthWithin } from '../json.ts';

const state = z.int().nonnegative().max(LIMITS.states);
const flag = z.boolean().optional();
const action = z.object({
  id: z.uint32(),
  from: state,
  to: state,
  flagged: flag,
  interrupts: flag,
  protectedUntil: z
    .union([z.number().nonnegative(), z.string()], 'expected seconds, or the name of an event')
    .optional(),
  scripts: z.array(z.string()),
});

const seconds = z.number().nonnegative();
const keys = z.base64('expected the keys in base64');
const track = z
  .object({
    bone: z.string(),
    path: z.enum(TRACK_PATHS),
    interpolation: z.enum(['STEP', 'LINEAR', 'CUBICSPLINE']),
    times: keys,
    values: keys,
  })
  .refine(isWholeTrack, 'its times and values do not fit each other');
const madeClip = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('cut'),
    name: z.string(),
    of: z.string(),
    start: seconds,
    end: seconds,
    isReversed: flag,
  }),
  z.object({
    kind: z.literal('imported'),
    name: z.string(),
    file: z.string(),
    seconds,
    tracks: z.array(track).readonly(),
  }),
]);

/** What a project adds to a model, beside the names and behavior that any project has. */
export const modelProjectShape = {
  model: z.string().optional(),
  entityType: z.string().optional(),
  entity: z
    .looseObject({
      scale: z.number().positive().max(LARGEST_SCALE).optional(),
      yaw_offset: z.number().optional(),
      offset: z.tuple([z.number(), z.number(), z.number()]).readonly().optional(),
      shadow_radius: z.number().nonnegative().optional(),
      default_clip: z.string().optional(),
      no_shadow: flag,
      nearest: flag,
      double_sided: flag,
      no_death_tilt: flag,
    })
    .optional(),
  rootBone: z.string().optional(),
  closedLoops: z.array(z.string()).readonly().optional(),
  madeClips: z.array(madeClip).readonly().optional(),
  authored: z
    .object({
      stateCount: state,
      wildcard: state.optional(),
      start: state.optional(),
      terminal: z.array(state).readonly().optional(),
      // Counted first, so that too many are refused before each is read.
      actions: z
        .array(z.unknown())
        .check(lengthWithin(0, LIMITS.actions, `the limit is ${count(LIMITS.actions, 'action')}`))
        .pipe(z.array(action)),
    })
    .optional(),
};

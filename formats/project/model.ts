import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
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
  scripts: z.array(z.string()),
});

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
  authored: z
    .object({
      stateCount: state,
      wildcard: state.optional(),
      // Counted first, so that too many are refused before each is read.
      actions: z
        .array(z.unknown())
        .check(lengthWithin(0, LIMITS.actions, `the limit is ${count(LIMITS.actions, 'action')}`))
        .pipe(z.array(action)),
    })
    .optional(),
};

import type { Joining } from '../../runtime/clips/joining.ts';
import { PLAY_DEFAULTS } from '../../runtime/clips/layers.ts';
import { withoutUndefined } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { BlendStep, ClipStep, CrossfadeStep, Step } from '../../runtime/controller/steps.ts';
import type { ControllerDocument } from '../controller/document.ts';
import {
  changeStep,
  placeOfSpan,
  setFade,
  stepAt,
  type StepPlace,
} from '../controller/edits/scripts.ts';
import type { Join } from '../controller/joins.ts';

/** All that a step says about how it takes over from the clip before. */
export type JoinSettings = Joining & { fade: number; start?: number | undefined };

type JoinedStep = ClipStep | BlendStep | CrossfadeStep;

function isJoined(step: Step | undefined): step is JoinedStep {
  return step?.kind === 'clip' || step?.kind === 'blend' || step?.kind === 'crossfade';
}

export function joinSettingsAt(controller: Controller, place: StepPlace): JoinSettings | undefined {
  const found = stepAt(controller, place);
  if (!isJoined(found)) return undefined;
  const { fade = PLAY_DEFAULTS.fade, start } =
    found.kind === 'crossfade' ? { ...found, fade: found.seconds } : found.options;
  return { ...found.joining, fade, start };
}

export function setJoin(
  document: ControllerDocument,
  place: StepPlace,
  { fade, start, ...rest }: JoinSettings,
): ControllerDocument {
  const given = withoutUndefined(rest);
  const joining = Object.keys(given).length > 0 ? given : undefined;
  return changeStep(setFade(document, place, fade), place, (step) => {
    if (step.kind === 'crossfade') return withoutUndefined({ ...step, start, joining });
    return isJoined(step)
      ? withoutUndefined({
          ...step,
          options: withoutUndefined({ ...step.options, start }),
          joining,
        })
      : step;
  });
}

/** The step that decides a join. The way back from an interruption follows the last step of the way in. */
export function deciderOf({ before, after }: Pick<Join, 'before' | 'after'>): StepPlace {
  return placeOfSpan(after.path.length === 0 ? before : after);
}

import type { LuaStep } from '../../../formats/lua/table.ts';
import { printStep } from '../../../formats/script/print-script.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import {
  frameBounds,
  unhandledStep,
  type Operand,
  type Step,
} from '../../../runtime/controller/steps.ts';
import { StepConverter, type OwnStep } from '../../lua/steps.ts';
import type { Animations } from './animations.ts';
import type { Draft } from './draft.ts';

/** Turns scripts into what a pet can play, and notes all that it cannot. */
export class PetSteps extends StepConverter<Draft> {
  readonly raised = new Set<string>();

  constructor(
    draft: Draft,
    private readonly animations: Animations,
  ) {
    super(draft);
  }

  protected override readonly runs = {
    takes: (step: Step): boolean => frameBounds(step) !== null && !this.draft.clips,
    convert: (frames: Step[], { id }: Action): LuaStep =>
      this.animations.ofFrames(frames, id, this.draft.names.action(id)),
  };

  protected own(step: OwnStep, action: Action): LuaStep[] {
    switch (step.kind) {
      case 'clip':
        return this.animations.ofClip(step, action);
      case 'stop':
        if (step.layer)
          return this.note(action, 'a pet has no layers, so stopping one is left out.');
        this.note(
          action,
          'a pet cannot stand still at rest, so after "stop" the plugin’s own idle or walk shows.',
        );
        return [{ stop: true }];
      case 'layer':
      case 'layerChoice':
        return this.note(action, `a pet has no layers, so ${this.quoted(step)} is left out.`);
      case 'sound':
        return this.note(action, 'a pet module cannot play sounds, so they are left out.');
      case 'cue':
        return this.cue(step.cue, action);
      // `withPlainClips` has replaced the first two.
      case 'blend':
      case 'crossfade':
      case 'verb':
      case 'frame':
      case 'frames':
      case 'framesTo':
      case 'fudge':
      case 'resetFudger':
      case 'glue':
      case 'raw':
        return this.note(
          action,
          `"${printStep(step, this.draft.names).split(/\s/)[0]}" means nothing to a pet, so it is left out.`,
        );
      default:
        return unhandledStep(step);
    }
  }

  private cue(cue: Operand, action: Action): LuaStep[] {
    if (typeof cue !== 'number')
      return this.note(action, 'a cue that is drawn at random is left out.');
    const raise = this.draft.eventName(cue);
    if (!this.draft.events.has(raise))
      return this.note(action, 'cues that no condition asks for are left out.');
    this.raised.add(raise);
    return [{ raise }];
  }
}

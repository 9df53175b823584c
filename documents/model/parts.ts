import { changeSettings } from '../../engine/clips/edits.ts';
import type { ControllerDocument, LabelledController } from '../../engine/controller/document.ts';
import type { Decoded } from '../document.ts';

// A model's document is two files, and each can be saved, reloaded or restored without the other.

export function withSidecarOf(
  document: ControllerDocument,
  { model, encoding }: Decoded<ControllerDocument>,
): ControllerDocument {
  const entries = model?.entries ?? [];
  return { ...changeSettings(document, { entries }), sidecar: encoding.sidecar };
}

export function withProjectOf(
  document: ControllerDocument,
  { controller, labels, behavior, model }: LabelledController,
): ControllerDocument {
  const entries = document.model?.entries ?? [];
  return changeSettings({ ...document, controller, labels, behavior, model }, { entries });
}

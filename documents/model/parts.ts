import { changeSettings } from '../../engine/clips/edits.ts';
import type { ControllerDocument, LabelledController } from '../../engine/controller/document.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { encodeDocument, projectOf } from '../codec.ts';
import type { DecodedController, Encoding } from '../scp/codec.ts';

// A model's document is two files, and each can be saved, reloaded or restored without the other.

export function withSidecarOf(
  document: ControllerDocument,
  { model, encoding }: DecodedController,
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

export function sameSidecar(
  one: LabelledController,
  other: LabelledController,
  encoding: Encoding,
): boolean {
  return sameItems(encodeDocument(one, encoding), encodeDocument(other, encoding));
}

export function sameProject(one: LabelledController, other: LabelledController): boolean {
  return JSON.stringify(projectOf(one, null)) === JSON.stringify(projectOf(other, null));
}

import { withoutStrayLabels } from '../../engine/controller/edits/labels.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import type { DocumentTraits, ModelDocument } from '../document.ts';
import { edited, sandboxOfGraphs, totalsOfGraphs, withGraphScenarios } from '../graphs.ts';
import { decodeModel, encodeSidecar, modelProjectOf } from './codec.ts';
import { withProjectOf, withSidecarOf } from './parts.ts';

export const MODEL_TRAITS: DocumentTraits<ModelDocument> = {
  capabilities: ['controller', 'model', 'clips'],
  decode: decodeModel,
  encode: encodeSidecar,
  projectOf: modelProjectOf,
  withOldFile(document, own, old) {
    const version = decodeModel(old, own.project);
    return {
      ...edited(document, (now) => withSidecarOf(now, version)),
      encoding: version.encoding,
    };
  },
  withOldProject(document, own, old) {
    const version = decodeModel(
      { name: own.path, bytes: encodeSidecar(document, own.encoding) },
      old,
    );
    return edited(document, (now) => withoutStrayLabels(withProjectOf(now, version)));
  },
  findingsIn: (sidecar) => readSidecar(sidecar).findings,
  sandboxOf: sandboxOfGraphs,
  withScenarios: withGraphScenarios,
  clipSettingsOf: ({ model }) => model,
  totalsOf: totalsOfGraphs,
};

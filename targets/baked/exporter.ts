import { InputError } from '../../engine/errors.ts';
import { SIDECAR_SUFFIX, baseName, stemOf } from '../../formats/file-names.ts';
import { EMPTY_SIDECAR, exportSidecar } from '../../formats/sidecar/write.ts';
import type { MakeExport } from '../exporter.ts';
import { modelCopy } from '../model-copy.ts';
import { controllerErrors } from '../source.ts';
import { assemble } from './assemble.ts';
import { bakeTransitions } from './transitions.ts';

/** The model under its own name, with the project's clips and each transition as further clips, and a sidecar for them all. */
export const exportBaked: MakeExport = async (source) => {
  const { document, clips: set, rule, subjectPath } = source;
  if (!set) throw new InputError(source.path, null, 'only a model has clips to bake');
  const errors = controllerErrors(source).map(({ message }) => message);
  if (errors.length > 0) return { files: [], notes: [], errors };
  const { transitions, isComplete } = bakeTransitions(document, set, rule);
  const { closedNames, added, whole } = assemble(
    set,
    transitions.map(({ animation }) => animation),
  );
  const closedNameOf = (key: string): string => closedNames.get(key) ?? key;
  const name = baseName(subjectPath);
  return {
    files: [
      ...(await modelCopy(source, set.skeleton, added, name)),
      {
        name: stemOf(name) + SIDECAR_SUFFIX,
        text: exportSidecar(document.sidecar ?? source.sidecar ?? EMPTY_SIDECAR, whole),
        merges: 'sidecar',
      },
    ],
    notes: [
      ...transitions.map(
        ({ animation, from, to }) =>
          `Play "${animation.name}"${from ? ` as a pass of "${closedNameOf(from)}" ends` : ''}${to ? `, and then "${closedNameOf(to)}" from its start` : ''}.`,
      ),
      ...(isComplete
        ? []
        : [
            'The controller has more transitions than one model should hold, so the last were left out.',
          ]),
      ...(document.controller.actions.some(({ interrupts }) => interrupts)
        ? [
            'An interruption can come at any moment, so no clip can hold its blend. Fade into it in your own runtime.',
          ]
        : []),
    ],
    errors,
  };
};

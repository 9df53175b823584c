import { namesOf } from '../../engine/controller/names.ts';
import { InputError } from '../../engine/errors.ts';
import { animationDrawing, behaviorDrawing } from '../../engine/graph/drawing.ts';
import { graphFile } from '../../formats/svg/graph.ts';
import type { MakeExport } from '../exporter.ts';
import { stemFor } from '../source.ts';

/** A graph with errors is drawn too, since the picture may be what asks for help with them. */
export const exportGraphs: MakeExport = ({ path, document, shown }, options) => {
  if (document.controller.stateCount === 0)
    throw new InputError(
      path,
      null,
      'it has no controller yet; for a model, build one from its clips in the editor, or with segue build',
    );
  const drawings = [
    animationDrawing(document, options.everyState ? undefined : shown),
    ...(document.behavior ? [behaviorDrawing(document.behavior, namesOf(document))] : []),
  ];
  const name = `${stemFor(path, options)}.svg`;
  return { files: drawings.map((drawing) => graphFile(name, drawing)), notes: [], errors: [] };
};

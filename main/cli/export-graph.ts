import { InputError } from '../../engine/errors.ts';
import { animationDrawing, behaviorDrawing } from '../../engine/graph/drawing.ts';
import { graphFile } from '../../formats/svg/graph.ts';
import { isGameFile } from '../files/game/container.ts';
import { loadController, type ControllerOptions } from './load.ts';
import { writeExport } from './output.ts';
import type { Report } from './report.ts';

export async function exportGraph(
  path: string,
  options: ControllerOptions & { out: string; actions?: string },
): Promise<Report> {
  if (options.actions !== undefined)
    throw new InputError(
      path,
      '--actions',
      'this is for "export clips"; a graph is exported whole',
    );
  const { document, names, located } = await loadController(path, options);
  const drawings = [
    animationDrawing(document),
    ...(document.behavior ? [behaviorDrawing(document.behavior, names)] : []),
  ];
  // The SCPs of one game file each need a name of their own.
  const source = (await isGameFile(path)) ? located.file.name : path;
  const files = drawings.map((drawing) => graphFile(source, drawing));
  return writeExport(options.out, { files, notes: [] });
}

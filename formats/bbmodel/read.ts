import { measured } from '../../engine/clips/probes.ts';
import type { SourceFile } from '../binary.ts';
import type { LoadedModel } from '../model/loaded.ts';
import { AnimationReader } from './animations.ts';
import { parseBbmodel } from './document.ts';
import { readOutline } from './outline.ts';
import { Reading } from './reading.ts';
import { isBefore } from './schema.ts';
import { readSurface } from './surface.ts';

/** Reads a Blockbench .bbmodel, or the .fmmodel that FreeMinecraftModels trims it to. */
export function readBbmodel(file: SourceFile): LoadedModel {
  const model = parseBbmodel(file);
  const reading = new Reading(file.name);
  if (!isBefore(model, 6)) {
    const message = `The model is in Blockbench’s format ${model.meta.format_version.slice(0, 2).join('.')}, and is read as 5.0, the latest that Segue knows.`;
    reading.report('blockbench-feature', 'format version', message);
  }
  const outline = readOutline(model, reading);
  const surface = readSurface(model, outline, reading);
  const reader = new AnimationReader(model, outline.bones, reading);
  const animations = model.animations.map((animation) => reader.read(animation));
  const { nodes } = outline;
  return {
    skeleton: measured({ nodes, order: [...nodes.keys()], animations }, surface.parts),
    surface,
    findings: reading.findings,
    gap: null,
    resources: [],
  };
}

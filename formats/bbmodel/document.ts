import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { isRecord } from '../../runtime/common/collections.ts';
import type { SourceFile } from '../binary.ts';
import { readJson } from '../json.ts';
import { unpackBackup } from './backup.ts';
import { bbmodelSchema, type Bbmodel } from './schema.ts';

/** As in Blockbench, the old key counts only where the new one is missing. */
function renameKey(holder: unknown, oldKey: string, newKey: string): void {
  if (!isRecord(holder) || !holder[oldKey] || holder[newKey]) return;
  holder[newKey] = holder[oldKey];
  Reflect.deleteProperty(holder, oldKey);
}

/** Changes freshly parsed JSON in place. Whatever has a wrong shape is left for the schema to refuse. */
function upgrade(model: unknown): unknown {
  if (!isRecord(model)) return model;
  renameKey(model.meta, 'format', 'format_version');
  renameKey(model, 'cubes', 'elements');
  const animations: unknown[] = Array.isArray(model.animations) ? model.animations : [];
  for (const animation of animations.filter(isRecord)) {
    renameKey(animation, 'bones', 'animators');
    if (!isRecord(animation.animators)) continue;
    // Before Blockbench 3.7, an animator was only its list of keys.
    for (const [id, animator] of Object.entries(animation.animators))
      if (Array.isArray(animator)) animation.animators[id] = { keyframes: animator };
  }
  return model;
}

function readUpgraded<Value>(file: SourceFile, schema: z.ZodType<Value>): Value {
  return readJson(
    unpackBackup(file, LIMITS.blockbenchBytes),
    z.preprocess(upgrade, schema),
    LIMITS.blockbenchBytes,
    LIMITS.modelJsonValues,
  );
}

/**
 * A Blockbench file's plain JSON, unchecked and with every unknown key kept. A backup is unpacked,
 * and old layouts are brought up to date, so that keys are under `animators` and `keyframes`.
 * Values and the format's version stay as saved, so the signs before format 5.0 do too.
 */
export function readBbmodelJson(file: SourceFile): unknown {
  return readUpgraded(file, z.unknown());
}

/** The part of that JSON which Segue plays and draws, checked. */
export function parseBbmodel(file: SourceFile): Bbmodel {
  return readUpgraded(file, bbmodelSchema);
}

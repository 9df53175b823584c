import { baseName, stemOf } from '../../formats/file-names.ts';
import { luaNumber, luaString } from '../../formats/lua/quote.ts';
import { luaFields, luaValue } from '../../formats/lua/table.ts';
import { PLAY_DEFAULTS, type PlayOptions } from '../../runtime/clips/layers.ts';
import { LOOK_DEFAULTS, type LookOptions } from '../../runtime/clips/look-at.ts';
import { ENTITY_FLAGS, type ModelSettings } from '../../runtime/clips/settings.ts';
import { sameData } from '../../runtime/common/collections.ts';

// The Lua calls that make the runtime do what the editor shows, with defaults left out.

function withOptions(call: string, fields: readonly (string | false)[]): string {
  const given = fields.filter(Boolean);
  return given.length > 0 ? `${call}, { ${given.join(', ')} })` : `${call})`;
}

function vector(values: readonly number[]): string {
  return `cl.vec(${values.map(luaNumber).join(', ')})`;
}

export function playCall(clip: string, options: PlayOptions): string {
  const defaults: PlayOptions = PLAY_DEFAULTS;
  const differs = (key: keyof PlayOptions): boolean =>
    ![undefined, defaults[key], []].some((usual) => sameData(options[key], usual));
  const keys = ['layer', 'loop', 'fade', 'speed', 'weight', 'additive', 'mask', 'start'] as const;
  const given = [...keys, 'root_motion' as const, 'hold' as const].filter(differs);
  const fields = luaFields(Object.fromEntries(given.map((key) => [key, options[key]])));
  return withOptions(`e:anim_play(${luaString(clip)}`, fields);
}

export function morphCall(name: string, weight: number): string {
  return `e:set_morph(${luaString(name)}, ${luaNumber(weight)})`;
}

export function lookAtCall(options: Omit<LookOptions, 'target'>): string {
  const { bones, speed, yaw, pitch } = { ...LOOK_DEFAULTS, ...options };
  return `e:anim_look_at(${luaValue(bones)}, target, ${speed}, { yaw = ${yaw}, pitch = ${pitch} })`;
}

export function defaultEntityType(modelPath: string): string {
  return `my_mod:${stemOf(baseName(modelPath))
    .toLowerCase()
    .replace(/[^a-z0-9_.-]+/g, '_')}`;
}

export function entityModelCall(modelPath: string, { entity, entityType }: ModelSettings): string {
  const type = entityType ?? defaultEntityType(modelPath);
  const mod = type.includes(':') && !type.startsWith('minecraft:') ? type.split(':')[0] : 'my_mod';
  const { scale = 1, yaw_offset = 0, offset = [], shadow_radius, default_clip } = entity;
  return withOptions(
    `cl.render.entity_model(${luaString(type)}, ${luaString(`${mod}:models/entity/${baseName(modelPath)}`)}`,
    [
      scale !== 1 && `scale = ${luaNumber(scale)}`,
      yaw_offset !== 0 && `yaw_offset = ${luaNumber(yaw_offset)}`,
      offset.some(Boolean) && `offset = ${vector(offset)}`,
      shadow_radius !== undefined && `shadow_radius = ${luaNumber(shadow_radius)}`,
      default_clip !== undefined && `default_clip = ${luaString(default_clip)}`,
      ...ENTITY_FLAGS.map((flag) => entity[flag] === true && `${flag} = true`),
    ],
  );
}

import * as z from 'zod/mini';
import { withoutUndefined } from '../common/collections.ts';
import { didYouMean } from '../common/prose.ts';
import { DEFAULT_CONFIG, type AnimalConfig, type KeyOfKind } from './config.ts';
import { SETTINGS, type Setting } from './form.ts';
import { AnimalError } from './model.ts';
import { between, oneOf, text } from './validate.ts';

export interface ConfigFault {
  key: string;
  message: string;
}

type Constraint = readonly [KeyOfKind<number>, 'at most' | 'below', KeyOfKind<number>];

const CONSTRAINTS: readonly Constraint[] = [
  ['walkSpeed', 'at most', 'runSpeed'],
  ['attackReach', 'at most', 'defendDistance'],
  ['defendDistance', 'at most', 'dangerRadius'],
  ['dangerRadius', 'at most', 'safeRadius'],
  ['safeRadius', 'at most', 'senseRadius'],
  ['separationDistance', 'at most', 'followDistance'],
  ['followDistance', 'at most', 'herdRadius'],
  ['herdRadius', 'at most', 'senseRadius'],
  ['satisfiedThreshold', 'below', 'needThreshold'],
];

function schemaOf(setting: Setting): z.ZodMiniType {
  switch (setting.kind) {
    case 'text':
      return text;
    case 'choice':
      return oneOf(setting.options);
    case 'number':
      return between(setting.min, setting.max, setting.whole);
  }
}

function entryFaults(key: string, value: unknown): ConfigFault[] {
  const setting = SETTINGS.find((known) => known.key === key);
  if (!setting) {
    const hint = didYouMean(key, Object.keys(DEFAULT_CONFIG));
    return [{ key, message: `There is no setting "${key}".${hint}` }];
  }
  const fault = schemaOf(setting).safeParse(value).error?.issues[0]?.message;
  return fault ? [{ key, message: `${key} ${fault}` }] : [];
}

/** All that is wrong with some settings once they are laid over the defaults. */
export function configFaults(partial: object): ConfigFault[] {
  const given = withoutUndefined(partial);
  const faults = Object.entries(given).flatMap(([key, value]) => entryFaults(key, value));
  const unusable = new Set(faults.map(({ key }) => key));
  const config: AnimalConfig = { ...DEFAULT_CONFIG, ...given };

  for (const [lower, relation, upper] of CONSTRAINTS) {
    if (unusable.has(lower) || unusable.has(upper)) continue;
    const [low, high] = [config[lower], config[upper]];
    if (relation === 'below' ? low < high : low <= high) continue;
    faults.push({
      // The fault goes beside a setting that the user changed.
      key: low === DEFAULT_CONFIG[lower] ? upper : lower,
      message: `${lower} (${low}) must be ${relation} ${upper} (${high}).`,
    });
  }
  return faults;
}

/** Fills in the defaults, or throws every fault in one message. */
export function completeConfig(partial: object): AnimalConfig {
  const faults = configFaults(partial);
  if (faults.length > 0) throw new AnimalError(faults.map(({ message }) => message).join(' '));
  return { ...DEFAULT_CONFIG, ...withoutUndefined(partial) };
}

import { capitalised } from '../common/prose.ts';
import { DIETS, SPACES, TEMPERAMENTS, type KeyOfKind } from './config.ts';

export type SettingGroup = 'Identity' | 'Movement' | 'Danger' | 'Needs' | 'Herd' | 'Actions';

interface Range {
  min: number;
  max: number;
  /** What one click of a spinner adds. Values between steps are valid too. */
  step: number;
  whole?: true;
}

type Field = { label: string; help: string } & (
  | { kind: 'text'; key: KeyOfKind<string> }
  | { kind: 'choice'; key: KeyOfKind<string>; options: readonly string[] }
  | ({ kind: 'number'; key: KeyOfKind<number> } & Range)
);

export type Setting = Field & { group: SettingGroup };

const DISTANCE: Range = { min: 0, max: 10_000, step: 0.1 };
const TOLERANCE: Range = { min: 0.01, max: 10_000, step: 0.01 };
const SPEED: Range = { min: 0, max: 10_000, step: 0.1 };
const SECONDS: Range = { min: 0, max: 10_000, step: 0.1 };
const POSITIVE: Range = { min: 0.1, max: 10_000, step: 0.1 };
const RATE: Range = { min: 0, max: 10, step: 0.001 };
const SHARE: Range = { min: 0, max: 1, step: 0.01 };
const DAMAGE: Range = { min: 0, max: 1_000_000, step: 1 };
const SEED: Range = { min: 1, max: 2 ** 32 - 1, step: 1, whole: true };

/** "walkSpeed" gives "Walk speed". */
function labelOf(key: string): string {
  const words = key.replace(/[A-Z]/g, ' $&').toLowerCase();
  return capitalised(words);
}

function text(key: KeyOfKind<string>, help: string): Field {
  return { kind: 'text', key, label: labelOf(key), help };
}

function choice(key: KeyOfKind<string>, help: string, options: readonly string[]): Field {
  return { kind: 'choice', key, label: labelOf(key), help, options };
}

function number(key: KeyOfKind<number>, help: string, range: Range): Field {
  return { kind: 'number', key, label: labelOf(key), help, ...range };
}

function group(name: SettingGroup, fields: readonly Field[]): Setting[] {
  return fields.map((field) => ({ ...field, group: name }));
}

/** Every setting, in the order that a form shows them. */
export const SETTINGS: readonly Setting[] = [
  ...group('Identity', [
    text('animalId', 'Anything observed under this id is the animal itself, and is ignored.'),
    text('species', 'A name of your choice. Only its own species counts as its herd.'),
    choice('diet', 'Plants, meat or both. Meat eaters also hunt.', DIETS),
    choice('temperament', 'Runs from a threat, fights when pressed, or charges it.', TEMPERAMENTS),
    number('seed', 'The same seed makes the same random choices.', SEED),
  ]),
  ...group('Movement', [
    choice('space', 'Steers on the level, or up and down as well.', SPACES),
    number('walkSpeed', 'How fast it goes when nothing is urgent.', SPEED),
    number('runSpeed', 'How fast it escapes, charges and hunts.', SPEED),
    number('acceleration', 'How much its velocity may change in a second.', POSITIVE),
    number('arrivalRadius', 'This near to a goal counts as being there.', TOLERANCE),
    number('wanderRadius', 'How far from home it strolls. At 0 it stays put.', DISTANCE),
    number('wanderInterval', 'Seconds from the start of one stroll to the next.', POSITIVE),
  ]),
  ...group('Danger', [
    number('senseRadius', 'It notices nothing farther away than this.', DISTANCE),
    number('dangerRadius', 'A threat this near alarms it.', DISTANCE),
    number('safeRadius', 'Once alarmed, it needs this much room to calm down.', DISTANCE),
    number('defendDistance', 'A defensive animal turns on a threat this near.', DISTANCE),
    number('threatMemory', 'Seconds it stays alarmed after losing sight of a threat.', SECONDS),
    number('fearDecay', 'How much fear fades in a second with no threat in sight.', RATE),
  ]),
  ...group('Needs', [
    number('hungerRate', 'How much hunger grows in a second.', RATE),
    number('thirstRate', 'How much thirst grows in a second.', RATE),
    number('fatigueRate', 'How much a second of running tires it. Slower tires less.', RATE),
    number('restRecovery', 'How much fatigue a second of rest removes.', RATE),
    number('needThreshold', 'It acts on a need that has grown to this level.', SHARE),
    number('satisfiedThreshold', 'It stops once the need is down to this level.', SHARE),
  ]),
  ...group('Herd', [
    number('herdRadius', 'Companions this near make up its herd.', DISTANCE),
    number(
      'followDistance',
      'Farther than this from the middle of the herd, it walks back.',
      DISTANCE,
    ),
    {
      ...number('separationDistance', 'It steps away from a companion nearer than this.', DISTANCE),
      label: 'Separation',
    },
  ]),
  ...group('Actions', [
    number(
      'actionInterval',
      'The shortest wait, in seconds, between bites, sips or attacks.',
      SECONDS,
    ),
    number('biteAmount', 'The most hunger that one bite removes.', SHARE),
    number('sipAmount', 'The most thirst that one sip removes.', SHARE),
    number('attackReach', 'How near a target must be for it to strike.', DISTANCE),
    number('attackDamage', 'The most damage that one attack asks for.', DAMAGE),
  ]),
];

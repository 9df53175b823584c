import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MOUSE_BEHAVIOR } from '../../../engine/behavior/templates/mouse.ts';
import type { LogEntry } from '../../../runtime/behavior/brain.ts';
import { controllerFile, segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';
import { Run, sampleSetup } from '../../support/sandbox.ts';

async function logOf(...options: string[]): Promise<LogEntry[]> {
  const { code, json } = await segueJson('simulate', SAMPLE, '--ticks', '600', ...options);
  expect(code).toBe(0);
  return (json as { log: LogEntry[] }).log;
}

function scenarioFile(scenario: unknown): string {
  const path = join(temporaryFolder(), 'scenario.json');
  writeFileSync(path, JSON.stringify(scenario));
  return path;
}

function expectedLog(scenario: Partial<ReturnType<typeof sampleSetup>['scenario']>): LogEntry[] {
  const setup = sampleSetup('mouse');
  return new Run({ ...setup, scenario: { ...setup.scenario, ...scenario } }).to(600).entries;
}

it('logs from tick 0, with seed 1', async () => {
  const log = await logOf();
  expect(log[0]).toMatchObject({ tick: 0, type: 'enter', name: 'InMouseHole' });
  expect(log.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['exit', 'action', 'animation', 'event']),
  );
  expect(log).toEqual(expectedLog({ seed: 1, changes: [] }));
});

it('runs a scenario by name in any case, under --seed', async () => {
  expect(await logOf('--scenario', 'a fright, then PICKED up', '--seed', '5')).toEqual(
    expectedLog({ seed: 5 }),
  );
});

it('runs a scenario from a file, under its own seed', async () => {
  expect(
    await logOf('--scenario', scenarioFile({ ...MOUSE_BEHAVIOR.scenarios[0], seed: 7 })),
  ).toEqual(expectedLog({ seed: 7 }));
});

it('sets senses, variables and things', async () => {
  const log = await logOf(
    '--set',
    'PICKEDUP=True',
    'holdingCheese=true',
    '--set',
    'threat=-1.5, 2',
    'food=none',
    'hunger=.5',
  );
  expect(
    log.filter(({ type }) => type === 'set').map(({ tick, name, why }) => `${tick} ${name} ${why}`),
  ).toEqual([
    '0 pickedUp to true',
    '0 holdingCheese to true',
    '0 threat to -1.5, 2',
    '0 food to none',
    '0 hunger to 0.5',
  ]);
  expect(log.findLast(({ type }) => type === 'enter')?.name).toBe('PlayDead');
});

it('exits with 1 when the run logs an error', async () => {
  const path = join(copyOfSample(), 'mouse.segue.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"action": 28', '"action": 99'));
  const { code, stdout } = await segue('simulate', path, '--ticks', '5');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ +0 +error +There is no action 99/m);
});

it.each<[string, () => string[], RegExp]>([
  ['a misspelt name', () => [SAMPLE, '--set', 'nihgt=true'], /--set nihgt=true.*night/],
  ['a value out of range', () => [SAMPLE, '--set', 'hunger=2'], /from 0 to 1/],
  ['an unknown scenario', () => [SAMPLE, '--scenario', 'nope'], /"nope".*A fright/],
  [
    'a wrong change',
    () => [SAMPLE, '--scenario', scenarioFile({ changes: [{ tick: 0, set: 'night', to: 3 }] })],
    /scenario\.json.*true or false/,
  ],
  ['a controller with no behavior', () => [controllerFile('')], /tiny\.scp\.txt.*no behavior/],
  ['negative ticks', () => [SAMPLE, '--ticks', '-1'], /whole number/],
])('refuses %s in one line', async (_, rest, message) => {
  const { code, stdout, stderr } = await segue('simulate', '--ticks', '5', ...rest());
  expect([code, stdout, stderr.trimEnd().split('\n')]).toEqual([
    2,
    '',
    [expect.stringMatching(message)],
  ]);
});

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readScenario } from '../../../formats/project/behavior.ts';
import { readProject, writeProject } from '../../../formats/project/project.ts';
import { sourceAt } from '../../support/creatures.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';

const read = (behavior: unknown) =>
  readProject({
    name: 'a.segue.json',
    bytes: Buffer.from(JSON.stringify({ format: 'segue-project', version: 1, behavior }, null, 1)),
  });
const sample = (name: string) => sourceAt(join(SAMPLE_FOLDER, `${name}.segue.json`));
const SAMPLES = ['mouse', 'scavenger', 'forager'];

/** These hold the user's names, or a fixed set of them, as keys. */
const RECORDS = ['variables', 'config', 'modes', 'deeds'];

function withUnknownKeys(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => withUnknownKeys(item));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(
    ([name, item]) => [name, withUnknownKeys(item, name)] as const,
  );
  return { ...Object.fromEntries(entries), ...(!RECORDS.includes(key) && { later: [1] }) };
}

it.each(SAMPLES)('writes the %s back byte for byte', (name) => {
  expect(Buffer.from(writeProject(readProject(sample(name)))).toString()).toBe(
    Buffer.from(sample(name).bytes).toString(),
  );
});

it.each(SAMPLES)('keeps unknown keys at every depth of the %s', (name) => {
  const behavior = withUnknownKeys(readProject(sample(name)).behavior);
  expect(readProject({ name, bytes: writeProject(read(behavior)) }).behavior).toEqual(behavior);
});

it('fills in what a file typed by hand leaves out, and opens wrong names', () => {
  const brain = {
    kind: 'chain',
    active: 'gone',
    chains: [{ name: 'c', entries: [{ name: 'a', action: 1, delay: 2 }] }],
  };
  expect(read({ brain }).behavior).toMatchObject({
    variables: {},
    scenarios: [],
    brain: { chains: [{ entries: [{ if: '', delay: '2' }] }] },
  });
});

it.each([
  [{ brain: { kind: 'tree' } }, 'brain.kind'],
  [
    {
      brain: {
        kind: 'machine',
        states: [{ name: 'A', pushes: [{ when: 'idle', choices: [{ action: -1 }] }] }],
      },
    },
    'choices.0.action',
  ],
  [{ brain: { kind: 'needs', preset: 'p', config: [] } }, 'object of settings'],
  [{ brain: { kind: 'needs', preset: ' ' } }, 'brain.preset'],
  [{ brain: { kind: 'machine', states: [] }, variables: { night: true } }, 'already means'],
])('refuses %j, with the line', (behavior, cause) => {
  expect(() => read(behavior)).toThrow(new RegExp(`^a\\.segue\\.json: line \\d+.*${cause}`));
});

it('reads a scenario from a file of its own', () => {
  const changes = [{ tick: 3, set: 'threat', to: [1, 2] }];
  expect(
    readScenario({ name: 's.json', bytes: Buffer.from(JSON.stringify({ changes })) }),
  ).toMatchObject({ seed: 1, changes });
});

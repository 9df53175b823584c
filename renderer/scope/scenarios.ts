import { sandboxOf, traitsOf } from '../../documents/kinds.ts';
import { putScenario } from '../../engine/behavior/edits.ts';
import type { Scenario } from '../../runtime/behavior/model.ts';
import { sameData } from '../../runtime/common/collections.ts';
import { currentDocument, editDocument } from './document.ts';
import { NEW_SCENARIO, useRun } from './run.ts';

/** The order of changes within a tick makes no difference to the run. */
function playsAlike(one: Scenario, other: Scenario): boolean {
  const sorted = ({ changes }: Scenario): Scenario['changes'] =>
    changes.toSorted(
      (first, second) => first.tick - second.tick || first.set.localeCompare(second.set),
    );
  const castOf = ({ seed, count = 1, guests = [] }: Scenario): unknown => [seed, count, guests];
  const mayMatch =
    sameData(castOf(one), castOf(other)) && one.changes.length === other.changes.length;
  return mayMatch && sameData(sorted(one), sorted(other));
}

/** Whether the run differs from the scenario that it began as, or from free play. */
export function isUnkept(
  scenario: Scenario,
  source: string | null,
  stored: readonly Scenario[],
): boolean {
  const original = stored.find(({ name }) => name === source);
  // Undoing a renaming leaves the same scenario under its earlier name.
  const candidates = original ? [original] : [NEW_SCENARIO, ...stored];
  return !candidates.some((candidate) => playsAlike(candidate, scenario));
}

/** Whether the sandbox holds changes that no scenario of the project has, and so no save would write. */
export function hasUnkeptChanges(): boolean {
  const [sandbox, { scenario, source }] = [sandboxOf(currentDocument()), useRun.getState()];
  return sandbox !== undefined && isUnkept(scenario, source, sandbox.scenarios);
}

const NO_SCENARIOS: readonly Scenario[] = [];

export function storedScenarios(document = currentDocument()): readonly Scenario[] {
  return sandboxOf(document)?.scenarios ?? NO_SCENARIOS;
}

/** A run may replace the scenario that it began as, but no other. */
export function isNameTaken(name: string): boolean {
  return (
    name !== useRun.getState().source && storedScenarios().some((other) => other.name === name)
  );
}

function editScenarios(
  label: string,
  change: (scenarios: readonly Scenario[]) => readonly Scenario[],
): boolean {
  return editDocument(label, (document) =>
    traitsOf(document).withScenarios(document, change(storedScenarios(document))),
  );
}

function runUnder(name: string): void {
  useRun.setState(({ scenario }) => ({ source: name, scenario: { ...scenario, name } }));
}

/** Puts the run in the project. Under a new name it is a new scenario, and the one that it began as stays. */
export function keepScenario(name: string): boolean {
  const scenario = { ...useRun.getState().scenario, name };
  const isKept = editScenarios(
    'Keep scenario',
    (scenarios) => putScenario({ scenarios }, scenario).scenarios,
  );
  if (isKept) runUnder(name);
  return isKept;
}

export function renameScenario(original: Scenario, name: string): void {
  editScenarios('Rename scenario', (scenarios) =>
    scenarios.map((other) => (other === original ? { ...other, name } : other)),
  );
  runUnder(name);
}

export function deleteScenario(original: Scenario): void {
  editScenarios('Delete scenario', (scenarios) => scenarios.filter((other) => other !== original));
}

import { expect, it } from 'vitest';
import { labelState } from '../../engine/controller/edits/labels.ts';
import { currentGraphs, edit } from '../../renderer/scope/document.ts';
import { offerCommit } from '../../renderer/ui/commit-field.ts';
import { registerCommands, runCommand } from '../../renderer/views/commands/registry.ts';
import { documentOf } from '../support/controllers.ts';
import { openScope } from '../support/scope.ts';

it('commits the field that is being typed in, once, before a command is made and judged', () => {
  const seen = [];
  registerCommands(() => {
    const name = currentGraphs().labels.states[1]?.name;
    return [{ id: 'look', label: 'Look', isAvailable: () => !!name, run: () => seen.push(name) }];
  });
  openScope(documentOf([]));
  offerCommit(() => {
    seen.push('committed');
    edit('Rename', (document) => labelState(document, 1, { name: 'typed' }));
  });
  runCommand('look');
  runCommand('look');
  expect(seen).toEqual(['committed', 'typed', 'typed']);
});

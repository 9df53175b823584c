import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { addModule, removeModule } from '../../../targets/fmm/species/edit.ts';
import { notify } from '../../scope/notices.ts';
import { editSpecies, speciesOf } from '../../scope/pet.ts';
import { scoped } from '../../scope/scope.ts';

/** By the text that unticking left: the module, and the text before. Ticking it again brings its lines back. */
const unticked = scoped(() => new Map<string, { name: string; before: string }>());

export function setListed(pet: LuaPet, name: string, lists: boolean): void {
  if (lists) {
    editSpecies('Add module', (text) => {
      const last = unticked().get(text);
      return last?.name === name ? last.before : addModule(text, null, name);
    });
    return;
  }
  const isRemoved = editSpecies('Remove module', (before) => {
    const text = removeModule(before, null, name);
    unticked().set(text, { name, before });
    return text;
  });
  if (isRemoved && speciesOf(pet).behaviors.find((use) => use.name === name)?.settings.size)
    notify(
      `${name} is out, with its settings. Tick it again before any other edit, or undo, to get them back.`,
    );
}

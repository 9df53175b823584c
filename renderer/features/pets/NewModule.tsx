import { useState, type ReactElement } from 'react';
import { withText, withoutModule, type LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { isShippedName } from '../../../targets/fmm/pack.ts';
import { moduleNameOf, type ModuleSource } from '../../../targets/fmm/simulation/module.ts';
import { blankModule, copyModule, moduleNameFault } from '../../../targets/fmm/source/copy.ts';
import { addModule, removeModule } from '../../../targets/fmm/species/edit.ts';
import { renameModule } from '../../../targets/fmm/species/rename.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentPet, editPet, handledModules, showModule, speciesOf } from '../../scope/pet.ts';
import { select } from '../../scope/selection.ts';
import { Check, Field, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { sourceNamed } from './CodePanel.tsx';

interface Choice {
  name: string;
  replaces: boolean;
}

interface Props {
  pet: LuaPet;
  original: string | null;
  isRenaming: boolean;
  close: (choice: Choice | null) => void;
}

function NewModuleDialog({ pet, original, isRenaming, close }: Props): ReactElement {
  const isListed = speciesOf(pet).behaviors.some(({ name }) => name === original);
  const [typed, setTyped] = useState(original && !isRenaming ? `my_${original}` : '');
  const [replaces, setReplaces] = useState(isListed);
  const name = typed
    .trim()
    .replace(/\.lua$/i, '')
    .toLowerCase();
  const fault = isShippedName(name)
    ? `The plugin has a module called ${name}.`
    : moduleNameFault(
        name,
        pet.modules.map((module) => moduleNameOf(module.name)),
      );
  return (
    <Modal
      title={
        isRenaming
          ? `Rename ${original}`
          : original
            ? `New module from a copy of ${original}`
            : 'New module'
      }
      submitLabel={isRenaming ? 'Rename' : 'Create'}
      canSubmit={!fault}
      onCancel={() => close(null)}
      onSubmit={() => close({ name, replaces })}
    >
      <Field label="Name">
        <TextInput
          className="grow"
          label="Name"

          value={typed}
          onChange={setTyped}
        />
      </Field>
      {isListed && !isRenaming && (
        <Check
          label={`List it in place of ${original}, with the same settings`}
          checked={replaces}
          onChange={setReplaces}
        />
      )}
      <p className={fault && name ? 'error-text' : 'muted'}>
        {(name && fault) ||
          (isRenaming
            ? 'Its file, id and memories get the new name, and so does this species’ list. If another species lists it, the old file stays for that one.'
            : original
              ? 'Its id, memories, behaviors and sensors get the new name, so it can run beside the original.'
              : 'It starts as a small module that runs, and is listed by the species.')}
      </p>
    </Modal>
  );
}

/** From a copy of `original`, or with null from a blank one. Renaming is making a copy that takes its place. */
export async function showNewModule(original: string | null, isRenaming = false): Promise<void> {
  const shown = currentPet();
  const choice =
    shown &&
    (await showDialog<Choice>((close) => (
      <NewModuleDialog pet={shown} original={original} isRenaming={isRenaming} close={close} />
    )));
  if (!choice) return;
  const { name, replaces } = choice;
  const isMade = editPet(isRenaming ? 'Rename module' : 'New module', (pet) => {
    const source = original === null ? undefined : sourceNamed(pet, original);
    const module: ModuleSource = source ? copyModule(source, name) : blankModule(name);
    for (const { name: file } of isRenaming && source ? [source, module] : [module])
      handledModules().add(file);
    const text =
      original !== null && (replaces || isRenaming)
        ? renameModule(pet.species.text, original, name)
        : addModule(pet.species.text, null, name);
    return withText(
      withText(isRenaming && source ? withoutModule(pet, source.name) : pet, module),
      { ...pet.species, text },
    );
  });
  if (isMade) showModule(name);
}

/** Takes it off every list of the species too. */
export function deleteModule(name: string): void {
  editPet('Delete module', (pet) => {
    const [species, file] = [speciesOf(pet), sourceNamed(pet, name)?.name ?? ''];
    handledModules().add(file);
    const lists = [
      [null, species.behaviors] as const,
      ...species.variants.map((variant, index) => [index, variant.behaviors] as const),
    ];
    const text = lists.reduce(
      (edited, [owner, listed]) =>
        listed.some((one) => one.name === name) ? removeModule(edited, owner, name) : edited,
      pet.species.text,
    );
    return withText(withoutModule(pet, file), {
      ...pet.species,
      text,
    });
  });
  select({});
}

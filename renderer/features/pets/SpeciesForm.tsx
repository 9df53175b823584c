import { Play, Trash2 } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { SPECIES_SUFFIX } from '../../../formats/file-names.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { variantOf } from '../../../targets/fmm/simulation/species.ts';
import {
  addVariant,
  removeVariant,
  setKey,
  setVariantKey,
  valuesOf,
} from '../../../targets/fmm/species/edit.ts';
import { SPECIES_KEYS, VARIANT_KEYS, type SpeciesKey } from '../../../targets/fmm/species/keys.ts';
import { useFile } from '../../scope/file.ts';
import { editPet, editSpecies, speciesOf } from '../../scope/pet.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { ValueField } from './ValueField.tsx';

const GROUPS = [...groupBy(SPECIES_KEYS, ({ group }) => group)];

type Values = ReturnType<typeof valuesOf>;

/** Null while the YAML cannot be read. */
function useSpeciesValues({ species: { text } }: LuaPet): Values | null {
  return useMemo(() => {
    try {
      return valuesOf(text);
    } catch {
      return null;
    }
  }, [text]);
}

function useModelIds(): string[] {
  const models = useFile(({ file }) => file?.pet?.models);
  return useMemo(() => [...new Set(models?.map(([id]) => id))], [models]);
}

interface KeysProps {
  pet: LuaPet;
  values: Values;
  keys: readonly SpeciesKey[];
  variant?: number;
}

function Keys({ pet, values, keys, variant }: KeysProps): ReactElement[] {
  const models = useModelIds();
  const context = {
    stem: pet.species.name.slice(0, -SPECIES_SUFFIX.length),
    locomotion: speciesOf(pet).locomotion,
  };
  return keys.map(({ path, group: _, ...key }) => (
    <ValueField
      key={path.join('.')}
      {...key}
      help={`${path.join('.')}: ${key.help}`}
      value={values(variant === undefined ? path : ['variants', variant, ...path])}
      fallback={key.fallback(context)}
      suggestions={/^(baby)?model$/i.test(path.at(-1) ?? '') ? models : undefined}
      onChange={(value) =>
        editSpecies(`Set ${path.join('.')}`, (text) =>
          variant === undefined
            ? setKey(text, path, value)
            : setVariantKey(text, variant, path[0] ?? '', value),
        )
      }
    />
  ));
}

function Variants({ pet, values }: { pet: LuaPet; values: Values }): ReactElement {
  const species = speciesOf(pet);
  const running = variantOf(species, pet.variant);

  const models = useModelIds();
  return (
    <Section title="Variants">
      {species.variants.map(({ model: name }, index) => (
        <details key={index} className="variant">
          <summary className="row">
            <strong className="grow clip">{name}</strong>
            <IconButton
              icon={Play}
              label={`Run ${name}`}
              aria-pressed={running?.model === name}
              onClick={() => editPet('Run variant', (old) => ({ ...old, variant: name }))}
            />
            <IconButton
              icon={Trash2}
              label={`Remove ${name}`}
              onClick={() => editSpecies('Remove variant', (text) => removeVariant(text, index))}
            />
          </summary>
          <Keys pet={pet} values={values} keys={VARIANT_KEYS} variant={index} />
        </details>
      ))}
      <CommitInput
        aria-label="Add a variant"
        placeholder="Add a variant: its model’s name"
        list="variant-models"
        value=""
        onCommit={(model) => editSpecies('Add variant', (text) => addVariant(text, model))}
      />
      <datalist id="variant-models">
        {models.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </Section>
  );
}

export function SpeciesForm({ pet }: { pet: LuaPet }): ReactElement {
  const values = useSpeciesValues(pet);
  if (!values) return <p className="empty">The form is back once the YAML can be read.</p>;
  const groups = GROUPS.map(([group, keys], index) => (
    <details key={group} className="section" open={index === 0}>
      <summary>
        <h3>{group}</h3>
      </summary>
      <Keys pet={pet} values={values} keys={keys} />
    </details>
  ));
  return (
    <>
      {groups.slice(0, 2)}
      <Variants pet={pet} values={values} />
      {groups.slice(2)}
    </>
  );
}

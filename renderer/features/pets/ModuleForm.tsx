import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ModuleOutline } from '../../../targets/fmm/check/outline.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { coerce, type SettingValue } from '../../../targets/fmm/simulation/settings.ts';
import { variantOf } from '../../../targets/fmm/simulation/species.ts';
import {
  addModule,
  moveModule,
  removeModule,
  setSetting,
} from '../../../targets/fmm/species/edit.ts';
import type { SpeciesKey } from '../../../targets/fmm/species/keys.ts';
import { editSpecies, shortId, speciesOf } from '../../scope/pet.ts';
import { Check } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { ValueField } from './ValueField.tsx';

function typeOf(like: SettingValue): SpeciesKey['type'] {
  if (typeof like === 'object') return 'list';
  return typeof like === 'string' ? 'text' : typeof like === 'number' ? 'number' : 'boolean';
}

export function ModuleForm({ pet, module }: { pet: LuaPet; module: ModuleOutline }): ReactElement {
  const { name, summary, settings, memories, dependencies } = module;
  const [scope, setScope] = useState<'species' | 'variant'>('species');
  const species = speciesOf(pet);
  const variant = variantOf(species, pet.variant);
  const owner = variant && scope === 'variant' ? species.variants.indexOf(variant) : null;
  const list = (owner === null ? species : variant)?.behaviors ?? [];
  const place = list.findIndex((use) => use.name === name);
  const inherited = owner === null ? undefined : species.behaviors.find((use) => use.name === name);

  const change = (setting: string, value: SettingValue | undefined): boolean =>
    editSpecies(`Set ${setting}`, (text) => setSetting(text, owner, name, setting, value));
  const mover = (by: number) => (): boolean =>
    editSpecies('Move module', (text) => moveModule(text, owner, name, place + by));
  return (
    <>
      <Section>
        {summary && <p className="muted">{summary}</p>}
        {variant && (
          <Segmented
            label="What to edit"
            value={scope}
            onChange={setScope}
            options={[
              { value: 'species', label: 'All variants' },
              { value: 'variant', label: `Only ${variant.model}` },
            ]}
          />
        )}
        <div className="row">
          <Check
            label={owner === null ? 'Listed by the species' : 'Listed by this variant'}
            checked={place >= 0}
            onChange={(lists) =>
              editSpecies(lists ? 'Add module' : 'Remove module', (text) =>
                (lists ? addModule : removeModule)(text, owner, name),
              )
            }
          />
          <span className="grow" />
          <IconButton
            icon={ArrowUp}
            label="List it earlier: of two that clash, the first stays"
            disabled={place <= 0}
            onClick={mover(-1)}
          />
          <IconButton
            icon={ArrowDown}
            label="List it later"
            disabled={place < 0 || place === list.length - 1}
            onClick={mover(1)}
          />
        </div>
      </Section>
      <Section title="Settings">
        {settings.length === 0 && (
          <p className="muted">
            {module.loads ? 'It has none.' : 'They show once the module loads.'}
          </p>
        )}
        {settings.map(([setting, like]) => {
          const given = list[place]?.settings.get(setting)?.value;
          return (
            <ValueField
              key={setting}
              label={setting}
              type={typeOf(like)}
              value={coerce(given, like) ?? given}
              fallback={coerce(inherited?.settings.get(setting)?.value, like) ?? like}
              onChange={(value) => change(setting, value)}
            />
          );
        })}
      </Section>
      {memories.length > 0 && (
        <Section title="Memories">
          {memories.map(([memory, type]) => (
            <p key={memory} className="row">
              <span className="mono grow clip">{memory.replace(/^fmm:/, '')}</span>
              <span className="muted">{type}</span>
            </p>
          ))}
        </Section>
      )}
      {dependencies.length > 0 && (
        <Section title="Needs">{shortId(dependencies.join(', '))}</Section>
      )}
    </>
  );
}

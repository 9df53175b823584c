import { CircleAlert, FilePlus2, PawPrint, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { baseName } from '../../../formats/file-names.ts';
import type { ModuleOutline } from '../../../targets/fmm/check/outline.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { modulesOfVariant, variantOf } from '../../../targets/fmm/simulation/species.ts';
import { openPath } from '../../files/open.ts';
import { useAnalysis, useModules } from '../../scope/analysis.ts';
import { useFile } from '../../scope/file.ts';
import { attempt } from '../../scope/notices.ts';
import { showModule, speciesOf, usePet, useShownModule } from '../../scope/pet.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { Select } from '../../ui/Select.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { setListed } from './listing.ts';
import './pets.css';

function ProblemMark({ file }: { file: string | undefined }): ReactElement | null {
  const worst = useAnalysis(({ problems }) =>
    problems?.find(({ place }) => file && place.file === file),
  );
  if (worst?.severity === 'error')
    return <CircleAlert className="error-text" aria-label="has errors" />;
  if (worst?.severity === 'warning')
    return <TriangleAlert className="warning-text" aria-label="has warnings" />;
  return null;
}

interface RowProps {
  name: string;
  outline: ModuleOutline | undefined;
  isListed: boolean;
  /** Why it runs although the species does not list it. */
  tag?: string | undefined;
}

function ModuleRow({ name, outline, isListed, tag }: RowProps): ReactElement {
  const isShown = useShownModule() === name;
  const pet = usePet();
  const toggle = (): void => void (pet && setListed(pet, name, !isListed));
  return (
    <div className={`list-row module-row${isShown ? ' is-chosen' : ''}`} data-module={name}>
      <input type="checkbox" aria-label={`Run ${name}`} checked={isListed} onChange={toggle} />
      <button className="grow row" title={outline?.summary} onClick={() => showModule(name)}>
        <span className="clip">{name}</span>
        <ProblemMark file={outline?.file} />
        <span className="grow" />
        {tag && <span className="badge added">{tag}</span>}
        {!outline && <span className="badge warning">missing</span>}
        {outline?.isStandIn && !tag && <span className="muted stand-in-mark">stand-in</span>}
      </button>
    </div>
  );
}

function SpeciesRows({ pet }: { pet: LuaPet }): ReactElement {
  const file = useFile((state) => state.file);
  const isShown = useShownModule() === null;
  const others =
    file?.pet?.speciesPaths.filter((path) => baseName(path) !== pet.species.name) ?? [];
  return (
    <>
      <button className={`list-row${isShown ? ' is-chosen' : ''}`} onClick={() => showModule(null)}>
        <PawPrint />
        <strong className="clip">{pet.species.name}</strong>
        <ProblemMark file={pet.species.name} />
      </button>
      {others.length > 0 && (
        <Select
          className="species-switch"
          label="Open another species"
          value=""
          options={['', ...others]}
          textOf={(path) => (path ? baseName(path) : 'Open another species…')}
          onChange={(path) => void attempt(() => openPath(path))}
        />
      )}
    </>
  );
}

export function PetOutline({ pet }: { pet: LuaPet }): ReactElement {
  const [query, setQuery] = useState('');
  const modules = useModules();
  const program = useAnalysis((analysis) => analysis.pet?.program);
  const species = speciesOf(pet);
  const listed = species.behaviors.map(({ name }) => name);
  const ofVariant = modulesOfVariant(species, variantOf(species, pet.variant)).map(
    ({ name }) => name,
  );
  const running = new Set([...ofVariant, ...(program?.owned ?? []), ...(program?.wild ?? [])]);
  const groups = {
    'This pet runs': program ? [...running] : [],
    'Tick to add': modules.map(({ name }) => name).filter((name) => !running.has(name)),
  };
  const tagOf = (name: string): string | undefined => {
    if (listed.includes(name) || !running.has(name)) return undefined;
    return ofVariant.includes(name) ? 'variant' : 'needed';
  };
  return (
    <section className="panel outline" aria-label="Modules">
      <div className="panel-bar">
        <SearchField
          label="Search the modules"
          placeholder="Search modules"
          query={query}
          onChange={setQuery}
        />
        <CommandButton id="pet.newModule" icon={FilePlus2} />
      </div>
      <div className="scroll pet-outline">
        <SpeciesRows pet={pet} />
        {Object.entries(groups)
          .map(([title, names]) => [
            <h3 key={title}>{title}</h3>,
            ...names
              .filter((name) => name.includes(query.trim().toLowerCase()))
              .map((name) => (
                <ModuleRow
                  key={`module ${name}`}
                  name={name}
                  outline={modules.find((module) => module.name === name)}
                  isListed={listed.includes(name)}
                  tag={tagOf(name)}
                />
              )),
          ])
          .flat()}
      </div>
    </section>
  );
}

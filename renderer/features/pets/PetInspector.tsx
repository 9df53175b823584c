import type { ReactElement } from 'react';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { useModules } from '../../scope/analysis.ts';
import { useShownModule } from '../../scope/pet.ts';
import '../../ui/inspector.css';
import { ModuleForm } from './ModuleForm.tsx';
import { SpeciesForm } from './SpeciesForm.tsx';

export function PetInspector({ pet }: { pet: LuaPet }): ReactElement {
  const name = useShownModule();
  const module = useModules().find((candidate) => candidate.name === name);
  return (
    <section className="panel" aria-label="Inspector">
      <div className="panel-bar inspector-bar">
        <h2 className="clip">{name === null ? 'Species' : `Module ${name}`}</h2>
      </div>
      <div className="scroll pet-form">
        {name === null && <SpeciesForm pet={pet} />}
        {module && <ModuleForm key={name} pet={pet} module={module} />}
      </div>
    </section>
  );
}

import { PackageOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LuaPet } from '../../runtime/behavior/model.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import '../inspector/inspector.css';
import { ModuleForm } from './ModuleForm.tsx';
import { SpeciesForm } from './SpeciesForm.tsx';
import { useModules, useShownModule } from './state.ts';

export function PetInspector({ pet }: { pet: LuaPet }): ReactElement {
  const name = useShownModule();
  const module = useModules().find((candidate) => candidate.name === name);
  return (
    <section className="panel" aria-label="Inspector">
      <div className="panel-bar inspector-bar">
        <h2 className="clip">{name === null ? 'Species' : `Module ${name}`}</h2>
        <span className="grow" />
        <CommandButton id="export.pet" icon={PackageOpen} text="Export" />
      </div>
      <div className="scroll pet-form">
        {name === null && <SpeciesForm pet={pet} />}
        {module && <ModuleForm key={name} pet={pet} module={module} />}
      </div>
    </section>
  );
}

import { Copy } from 'lucide-react';
import { Suspense, lazy, type ReactElement } from 'react';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { sourcesByName } from '../../../targets/fmm/simulation/library.ts';
import type { ModuleSource } from '../../../targets/fmm/simulation/module.ts';
import { STAND_INS } from '../../../targets/fmm/stand-ins.ts';
import { useShownModule } from '../../scope/pet.ts';
import { CommandButton } from '../../views/commands/CommandButton.tsx';

const CodeEditor = lazy(() => import('./CodeEditor.tsx'));

export function sourceNamed({ modules }: LuaPet, name: string): ModuleSource | undefined {
  return sourcesByName([...modules, ...STAND_INS]).get(name)?.[0];
}

export function CodePanel({ pet }: { pet: LuaPet }): ReactElement {
  const module = useShownModule();
  const source: ModuleSource | undefined = module === null ? pet.species : sourceNamed(pet, module);
  return (
    <section className="panel" aria-label="Code">
      <div className="panel-bar">
        <h2 className="clip code-title">{source?.isStandIn || !source ? module : source.name}</h2>
        <span className="grow muted clip">
          {source?.isStandIn
            ? 'Segue’s stand-in for the plugin’s module. To change it, make a copy.'
            : source && 'The pet runs each edit at once.'}
        </span>
        {module !== null && source && (
          <CommandButton id="pet.copyModule" icon={Copy} text="New from a copy" />
        )}
      </div>
      {source ? (
        <Suspense>
          <CodeEditor key={source.name} source={source} />
        </Suspense>
      ) : (
        <p className="empty">There is no {module}.lua among the modules.</p>
      )}
    </section>
  );
}

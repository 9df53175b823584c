import type { ReactElement } from 'react';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { useView } from '../../scope/view.ts';
import { Split } from '../../views/panels/Split.tsx';
import { WithSandbox } from '../../views/run/WithSandbox.tsx';
import { CodePanel } from './CodePanel.tsx';
import { PetInspector } from './PetInspector.tsx';
import { PetStage } from './PetStage.tsx';
import { PriorityPanel } from './PriorityPanel.tsx';
import { kitOf } from './sandbox-kit.ts';

export function PetWorkArea({ pet }: { pet: LuaPet }): ReactElement {
  const isEnlarged = useView(({ enlarged }) => enlarged === 'behavior');
  return (
    <Split
      id="pet-middle"
      only={isEnlarged ? 'first' : undefined}
      orientation="vertical"
      parts={[
        ['behavior graph', 49],
        ['code', 51],
      ]}
    >
      <PriorityPanel />
      <CodePanel pet={pet} />
    </Split>
  );
}

export function PetSideBar({ pet }: { pet: LuaPet }): ReactElement {
  return (
    <Split
      id="pet-side"
      orientation="vertical"
      parts={[
        ['stage', 60],
        ['inspector', 40],
      ]}
    >
      <WithSandbox kit={kitOf(pet)}>
        <PetStage />
      </WithSandbox>
      <PetInspector pet={pet} />
    </Split>
  );
}

import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useView, type GraphName } from '../state/view.ts';

export function EnlargeButton({ graph }: { graph: GraphName }): ReactElement {
  const isEnlarged = useView(({ enlarged }) => enlarged === graph);
  return (
    <CommandButton
      id={`view.enlarge.${graph}`}
      icon={isEnlarged ? ChevronsDownUp : ChevronsUpDown}
      pressed={isEnlarged}
    />
  );
}

import { Bone, Box, Eye } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { useAids } from './aids.ts';

export function AidButtons(): ReactElement {
  const { showsSkeleton, showsBlock, isLooking } = useAids();
  return (
    <div className="stage-tools">
      <CommandButton id="clips.skeleton" icon={Bone} pressed={showsSkeleton} />
      <CommandButton id="clips.block" icon={Box} pressed={showsBlock} />
      <CommandButton id="clips.look" icon={Eye} pressed={isLooking} />
    </div>
  );
}

import { Bone, Box, Eye, Footprints } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAids } from '../../../scope/aids.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';

export function AidButtons(): ReactElement {
  const { showsSkeleton, showsBlock, showsFootprints, isLooking } = useAids();
  return (
    <div className="stage-tools">
      <CommandButton id="clips.skeleton" icon={Bone} pressed={showsSkeleton} />
      <CommandButton id="clips.block" icon={Box} pressed={showsBlock} />
      <CommandButton id="clips.footprints" icon={Footprints} pressed={showsFootprints} />
      <CommandButton id="clips.look" icon={Eye} pressed={isLooking} />
    </div>
  );
}

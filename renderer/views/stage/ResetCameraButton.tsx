import { Rotate3d } from 'lucide-react';
import type { ReactElement } from 'react';
import { resetOrbit } from '../../scope/orbit.ts';
import { IconButton } from '../../ui/IconButton.tsx';

export function ResetCameraButton(): ReactElement {
  return (
    <IconButton
      icon={Rotate3d}
      label="Reset the camera (drag to orbit, scroll to zoom)"
      onClick={resetOrbit}
    />
  );
}

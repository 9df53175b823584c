import { Rotate3d } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../ui/IconButton.tsx';
import { resetOrbit } from './orbit.ts';

export function ResetCameraButton(): ReactElement {
  return (
    <IconButton
      icon={Rotate3d}
      label="Reset the camera (drag to orbit, scroll to zoom)"
      onClick={resetOrbit}
    />
  );
}

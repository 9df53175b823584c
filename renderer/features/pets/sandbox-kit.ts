import { Armchair, Baby, Bird, OctagonPause, PawPrint } from 'lucide-react';
import { PET_THINGS } from '../../../engine/sandbox/world.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { RADII } from '../../../targets/fmm/simulation/terrain.ts';
import { speciesOf } from '../../scope/pet.ts';
import { WEATHER, type Kit } from '../../views/run/SandboxPanel.tsx';

export const PET_KIT: Kit = {
  rings: RADII,
  things: ['owner', 'threat', 'home', 'water', ...PET_THINGS],
  switches: [
    ...WEATHER,
    ['staying', OctagonPause, 'Told to stay'],
    ['wild', PawPrint, 'Wild'],
    ['baby', Baby, 'Baby'],
    ['migrating', Bird, 'Migrating'],
  ],
};
export const MOUNT_KIT: Kit = {
  ...PET_KIT,
  switches: [...PET_KIT.switches, ['ridden', Armchair, 'Ridden']],
};

export function kitOf(pet: LuaPet): Kit {
  return speciesOf(pet).riding ? MOUNT_KIT : PET_KIT;
}

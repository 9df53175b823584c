import { runPetAnalysis } from '../../scope/analysis.ts';
import { runPetModel } from '../../scope/pet-model.ts';
import type { Feature } from '../../views/feature.ts';
import { PetCoverage } from './PetCoverage.tsx';
import { PetHistory } from './PetHistory.tsx';
import { PetDebugger } from './PetMeters.tsx';
import { petCommands } from './pet-commands.ts';

export const petsFeature: Feature = {
  commands: [petCommands],
  panels: [
    { tab: 'debugger', needs: 'modules', Panel: PetDebugger },
    { tab: 'coverage', needs: 'modules', Panel: PetCoverage },
    { tab: 'history', needs: 'modules', Panel: PetHistory },
  ],
  services: [
    { needs: 'modules', start: runPetModel },
    { needs: 'modules', start: runPetAnalysis },
  ],
};

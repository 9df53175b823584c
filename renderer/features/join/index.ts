import { currentController } from '../../scope/document.ts';
import { mendAll } from '../../scope/joins.ts';
import type { Feature } from '../../views/feature.ts';
import { JoinPanel } from './JoinPanel.tsx';

export const joinFeature: Feature = {
  panels: [{ tab: 'join', needs: 'controller', Panel: JoinPanel }],
  commands: [
    () => [
      {
        id: 'joins.mendAll',
        menu: 'Clips',
        needs: 'clips',
        label: 'Mend All Joins',
        isAvailable: () => currentController().actions.length > 0,
        run: mendAll,
      },
    ],
  ],
};

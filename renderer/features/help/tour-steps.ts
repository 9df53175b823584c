import { preview } from '../../scope/preview.ts';
import { goLive } from '../../scope/run.ts';
import { select, selectNode } from '../../scope/selection.ts';
import { showTab } from '../../scope/view.ts';

export interface TourStep {
  /** The accessible name of the panel that it is about. */
  panel: string;
  side: 'top' | 'bottom' | 'right';
  title: string;
  text: string;
  /** Sets the scene, whichever step came before. It never edits the document. */
  show: () => void;
}

const SAMPLE = { running: 7, lookAround: 29 };

function showLiving(): void {
  select({});
  goLive();
}

function showRoute(): void {
  select({});
  preview({ from: SAMPLE.running, target: { action: SAMPLE.lookAround } });
  showTab('timeline');
}

export const TOUR_STEPS: readonly TourStep[] = [
  {
    panel: 'Behavior graph',
    side: 'bottom',
    title: 'Behavior decides what',
    text: 'Each box is something that the mouse can be doing, and the glowing ones are what it is doing now. A box only asks for an action, such as “look around”.',
    show: showLiving,
  },
  {
    panel: 'Animation graph',
    side: 'right',
    title: 'The controller works out how',
    text: 'Each pill is a pose, and each arrow is an animation between two poses. Asked for an action, the controller finds a route to the pose where it starts.',
    show: showLiving,
  },
  {
    panel: 'Animation graph',
    side: 'right',
    title: 'The two graphs are linked',
    text: 'LookAround is now selected above, so every route that it can take is lit here. Select an action, and the boxes that ask for it light up.',
    show() {
      goLive();
      selectNode('LookAround');
    },
  },
  {
    panel: 'Dock',
    side: 'right',
    title: 'Watch one route',
    text: 'This is “look around”, asked of a running mouse. The striped blocks are the hops that the controller added. Click any two poses to see the route between them.',
    show: showRoute,
  },
  {
    panel: 'Animation graph',
    side: 'top',
    title: 'Now make it explode',
    text: 'This mouse has an explosion that nothing plays. Click Add motion to give it a pose and a route. The sample is a copy, so you cannot break it.',
    show: showRoute,
  },
];

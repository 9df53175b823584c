import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import {
  isTerminal,
  shapeOf,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import { bodyStepsOf, isLooping, playableOf } from '../../runtime/controller/playable.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { addAction } from '../controller/edits/actions.ts';
import { freeName } from '../controller/edits/labels.ts';
import { addState, setTerminal, withWildcard } from '../controller/edits/states.ts';
import { namesOf } from '../controller/names.ts';
import { referencesOf } from '../controller/references.ts';
import type { Proposal, ProposedAction } from './propose.ts';

function usableName(name: string): string {
  return /^-?\d+$/.test(name) ? `clip ${name}` : name;
}

/** The action that is there to play a clip. A link that only fades into a loop plays its clip too, but is not. */
export function actionPlaying(
  controller: Controller,
  set: ClipSet,
  key: string,
): Action | undefined {
  const players = controller.actions.filter((action) => referencesOf(action).clips.has(key));
  const isFadeInto = (action: Action): boolean =>
    shapeOf(controller, action) === 'link' &&
    bodyStepsOf(action).every((step) => isLooping(playableOf(step, set), set));
  return (
    players.find((action) => shapeOf(controller, action) === 'loop') ??
    players.find((action) => !isFadeInto(action))
  );
}

/**
 * Adds what a controller lacks of a proposal. A state or an action is known by the clips that it
 * plays, so whatever it has been renamed to, nothing is added twice.
 */
export function acceptProposal(
  before: ControllerDocument,
  set: ClipSet,
  { states, actions }: Proposal,
): ControllerDocument {
  const playerOf = ({ clips: [key] }: ProposedAction): Action | undefined =>
    key === undefined ? undefined : actionPlaying(before.controller, set, key);
  const known = new Map<number, number>();
  for (const action of actions) {
    const player = playerOf(action);
    for (const end of ['to', 'from'] as const) {
      const place = action[end];
      if (
        player &&
        place !== null &&
        !known.has(place) &&
        player[end] !== before.controller.wildcard
      )
        known.set(place, player[end]);
    }
  }
  let document = before;
  function stateFor(place: number | null): number {
    if (place === null) {
      const added = withWildcard(document);
      document = added.document;
      return added.wildcard;
    }
    return getOrCreate(known, place, () => {
      const name = usableName(states[place] ?? '');
      const namesake = namesOf(document).states.numberOf(name);
      if (namesake === undefined) document = addState(document, { name });
      return namesake ?? document.controller.stateCount - 1;
    });
  }
  // A state that the user has wired up keeps its links as they are.
  const old = new Set(known.keys());
  for (const proposed of actions) {
    const { kind, name, step } = proposed;
    const isOldLink =
      kind === 'crossFade' && old.has(proposed.from ?? -1) && old.has(proposed.to ?? -1);
    if (playerOf(proposed)) continue;
    const [from, to] = [stateFor(proposed.from), stateFor(proposed.to)];
    if (
      isOldLink &&
      (routerFor(before.controller, 'flagged').route(from, to).found ||
        isTerminal(before.controller, from))
    )
      continue;
    const interrupts = kind === 'interrupt' || kind === 'death' || undefined;
    document = addAction(document, {
      from,
      to,
      interrupts,
      scripts: [{ steps: [step] }],
      name: freeName(usableName(name), namesOf(document).actions),
    });
    if (kind === 'death') document = setTerminal(document, to, true);
  }
  return document;
}

import type { BrainModel } from '../../../runtime/behavior/model.ts';
import { nodesOf } from '../../../runtime/behavior/nodes.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { END_ANIMATION } from '../simulation/clip-faults.ts';
import { modelId } from '../simulation/species.ts';
import type { Draft } from './draft.ts';
import { needsTransliteration } from '../../lua/identifier.ts';
import type { Repertoire } from './repertoire.ts';

/** Building the routes' table has to fit in the 250,000 instructions that loading a module may take. */
const MOST_HOPS_IN_ROUTES = 40_000;

function quoted(names: readonly string[]): string {
  return listOf(
    names.map((name) => `"${name}"`),
    Infinity,
  );
}

function noteModel({ notes, options, modelChanges }: Draft, { animations }: Repertoire): void {
  const names = [...animations].map(([key, { as = key }]) => as);
  if (!options.clips)
    notes.add(
      'A pet cannot show an SCP’s frames. Each run of frames is exported as an animation named after its action, and timed at 20 frames a second.',
    );
  if (!options.isBlockbench) {
    const needs = names.length > 0 ? `, with the animations ${quoted(names)}` : '';
    notes.add(
      `The plugin loads only Blockbench models. Put ${modelId(options.model)}.bbmodel in its models folder${needs}. Give each Override, and a key on every bone that idle or walk moves. Add "${END_ANIMATION}", with no keys.`,
    );
  }
  if (options.clips && options.keepsModel && !options.clips.find(END_ANIMATION))
    notes.add(
      `The model has no animation "${END_ANIMATION}", so each one plays out under idle and walk. Add it, with no keys.`,
    );
  if (needsTransliteration(options.model) && !modelChanges)
    notes.add(
      `The plugin knows the model "${options.model}" as ${modelId(options.model)}, an id that other models can have too. Give its file a name in the letters a to z, and export again.`,
    );
}

function keepsPushing(brain: BrainModel, node: string): boolean {
  if (brain.kind !== 'machine') return brain.kind === 'chain' && brain.waitAction !== undefined;
  return brain.states.some(
    ({ name, pushes }) => name === node && pushes.some(({ when }) => when === 'idle'),
  );
}

/** The preview holds a one-shot's last frame, where the plugin goes back to its idle. */
function noteHeldPoses(draft: Draft, { actions, animations, standingPose }: Repertoire): void {
  const { behavior, controller, names, notes } = draft;
  const lastPushes = nodesOf(behavior).flatMap(({ name, routed }) =>
    keepsPushing(behavior.brain, name) ? [] : routed,
  );
  for (const [{ id, to }, scripts] of actions) {
    if (!lastPushes.includes(id) || to === standingPose || to === controller.wildcard) continue;
    const endsStill = scripts.some((steps) => {
      const last = steps.findLast(({ play }) => play !== undefined);
      return typeof last?.play === 'string' && !(last.loop ?? animations.get(last.play)?.loop);
    });
    if (endsStill)
      notes.add(
        'a pet cannot hold the last frame, so the plugin’s idle shows if nothing is pushed after it.',
        names.action(id),
      );
  }
}

/** What only shows once all the actions are known. */
export function noteRepertoire(draft: Draft, repertoire: Repertoire): void {
  noteModel(draft, repertoire);
  if (!draft.mayCopyModel) noteHeldPoses(draft, repertoire);
  for (const [event, places] of draft.events) {
    for (const place of repertoire.raised.has(event) ? [] : places)
      draft.notes.add(`nothing that the pet plays raises "${event}", so it never comes.`, place);
  }
  const hops = repertoire.routes.reduce((sum, { actions }) => sum + actions.length, 0);
  if (hops > MOST_HOPS_IN_ROUTES)
    draft.errors.add(
      `The routes between the graph’s actions have ${count(hops, 'hop')}, and a module can load ${count(MOST_HOPS_IN_ROUTES, 'hop')}.`,
    );
}

import { mapExpressions } from '../../../engine/behavior/expressions.ts';
import { actionsArgument } from '../../../engine/controller/arguments.ts';
import { NO_LABELS, effectiveController } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { actionsNeeded, withCalled } from '../../../engine/controller/needed.ts';
import { hubState } from '../../../engine/controller/suggestions.ts';
import { InputError } from '../../../engine/errors.ts';
import { writeModelAsGlb } from '../../../formats/gltf/write-model.ts';
import type { Behavior, BrainModel } from '../../../runtime/behavior/model.ts';
import { entriesOf, nodesOf } from '../../../runtime/behavior/nodes.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { NO_SETTINGS } from '../../../runtime/clips/settings.ts';
import { mapValues } from '../../../runtime/common/collections.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { FRAMES_PER_SECOND } from '../../../runtime/controller/player.ts';
import { cueName } from '../../../runtime/controller/vocabulary.ts';
import { textOption, type ExportSource, type OptionValues } from '../../exporter.ts';
import { stemFor } from '../../source.ts';
import { FrameRecorder } from './recorder.ts';
import { ScriptConverter } from './scripts.ts';

/** Every clip keys every ball and line, so with more the model would be too large for a page to load. */
const MOST = { clips: 1000, frames: 15_000 };

/** The actions that are pushed while the behavior moves the creature. */
function movingActions(brain: BrainModel | undefined): number[] {
  if (!brain) return [];
  if (brain.kind === 'needs') return Object.values(brain.modes);
  const nodes = brain.kind === 'machine' ? brain.states : entriesOf(brain);
  const moving = new Set(nodes.filter(({ movement }) => movement).map(({ name }) => name));
  return nodesOf({ brain }).flatMap(({ name, routed }) => (moving.has(name) ? routed : []));
}

/** A model's events go by name, and its layers would replace the pose where Petz adds to it. */
function brainForModel(behavior: Behavior): BrainModel {
  const brain = mapExpressions(behavior, (text) =>
    text.replace(
      /\bevent\(\s*(\d+)\s*\)/gi,
      (_, cue: string) => `event("${cueName(Number(cue))}")`,
    ),
  );
  if (brain.kind === 'chain') return brain;
  if (brain.kind === 'needs') {
    const deeds = mapValues(brain.deeds, ({ action, confirmOn }) => ({
      action,
      confirmOn: typeof confirmOn === 'number' ? cueName(confirmOn) : confirmOn,
    }));
    return { ...brain, deeds };
  }
  const states = brain.states.map((state) => ({
    ...state,
    pushes: state.pushes.map((rule) => ({
      ...rule,
      choices: rule.choices.map((choice) => ({ ...choice, layered: undefined })),
    })),
  }));
  return { ...brain, states };
}

/** A Petz creature as a model of balls and lines, with the chosen actions as its clips and the SCP's own routes between them. */
export async function petzAsModel(
  source: ExportSource,
  options: OptionValues,
): Promise<{ source: ExportSource; set: ClipSet; notes: string[] }> {
  const { document, rule, path } = source;
  const pet = await source.figure();
  if (!pet)
    throw new InputError(
      path,
      null,
      'its frames were not found. Add the game’s folder, or put its .bhd beside it',
    );
  const [controller, names, { behavior }] = [
    effectiveController(document),
    namesOf(document),
    document,
  ];
  const chosen = textOption(options, 'actions');
  const pushed = [
    ...nodesOf(behavior).flatMap(({ routed }) => routed),
    ...(chosen
      ? actionsArgument(source, '--actions', chosen)
      : behavior
        ? []
        : controller.actions
    ).map(({ id }) => id),
  ];
  const { played, routedTo } = actionsNeeded(
    controller,
    rule,
    controller.neutral ?? hubState(controller),
    pushed,
  );
  const recorder = new FrameRecorder(pet, controller, await source.soundNames());
  let [clips, frames] = [0, 0];
  const converter = new ScriptConverter(controller, recorder, ({ seconds }) => {
    frames += seconds * FRAMES_PER_SECOND;
    if (++clips <= MOST.clips && frames <= MOST.frames) return;
    const limit = `${count(MOST.clips, 'clip')} or ${count(MOST.frames, 'frame')}`;
    throw new InputError(
      path,
      '--actions',
      `with their routes, these are ${count(played.length, 'action')}, which make more than the ${limit} that a model can hold. Choose fewer`,
    );
  });
  const nameOf = (id: number): string => names.actions.uniqueNameOf(id) ?? `action${id}`;
  const inPlace = withCalled(controller, movingActions(behavior?.brain));
  const actions = controller.actions.flatMap((action) => {
    if (played.includes(action))
      return converter.convert(action, nameOf(action.id), inPlace.has(action.id));
    return routedTo.includes(action) ? { ...action, scripts: [] } : [];
  });

  const animations = [...converter.clips.values()].filter((clip) => clip !== null);
  const skeleton = { ...recorder.body.skeleton, animations };
  const { surface } = recorder.body;
  const name = `${stemFor(source.subjectPath, options)}.glb`;
  const labels = {
    ...NO_LABELS,
    states: Object.fromEntries(
      [...names.states.entries].map(([state, own]) => [state, { name: own }]),
    ),
    actions: Object.fromEntries(played.map(({ id }) => [id, { name: nameOf(id) }])),
  };
  const set = new ClipSet(skeleton, NO_SETTINGS);
  const listed = (ids: Iterable<number>): string => listOf([...ids].map((id) => names.action(id)));
  const notes = [
    'Balls and lines are solids of one colour each, with no texture, paint, fuzz or outline.',
    inPlace.size > 0 &&
      `The behavior moves the creature during ${listed(inPlace)}, so those play on the spot.`,
    converter.simplified.size > 0 &&
      `In ${listed(converter.simplified)}, a layer or a fudger that starts outside a run of frames is left out.`,
    nodesOf(behavior).some((node) => node.actions.length > node.routed.length) &&
      'The actions that the behavior layers are left out.',
    animations.length < converter.clips.size &&
      'Some frames could not be read, so the steps that show them are left out.',
  ];
  return {
    source: {
      ...source,
      subjectPath: name,
      document: {
        controller: { ...controller, actions },
        labels,
        parent: null,
        model: NO_SETTINGS,
        behavior: behavior && { ...behavior, brain: brainForModel(behavior) },
      },
      clips: set,
      modelFile: async () => ({ name, bytes: await writeModelAsGlb(skeleton, surface) }),
      modelResources: () => Promise.resolve([]),
    },
    set,
    notes: notes.filter((note) => note !== false),
  };
}

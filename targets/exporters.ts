import type { ExportOption, Exporter } from './exporter.ts';
import { LOCOMOTION_LABELS } from './fmm/simulation/species.ts';

const STEM: ExportOption = {
  key: 'as',
  flag: '--as <NAME>',
  label: 'Name',
  help: 'what the files’ names start with; the source’s name by default',
  takes: ['scp', 'model'],
  type: 'text',
};

const ACTIONS = {
  key: 'actions',
  flag: '--actions <ACTIONS>',
  label: 'Actions',
  takes: ['scp'],
  type: 'text',
} as const;

/** An SCP becomes a model first. */
const FOR_ENGINE = {
  takes: ['scp', 'model'],
  isReady: ({ controller, parent }) => controller.actions.length > 0 || parent !== null,
  options: [
    {
      ...ACTIONS,
      help: 'which actions, with commas between; by default those of the behavior, or else all',
    },
    { ...STEM, takes: ['scp'] },
  ],
} satisfies Partial<Exporter>;

const TAKE = { takes: ['model'], type: 'text' } as const;

/** This list is read at every start, so each exporter's code is loaded only when it runs. */
export const EXPORTERS: readonly Exporter[] = [
  {
    id: 'clips',
    title: 'Clips',
    help: 'a model’s clip JSON, and its controller as a Lua module; or an SCP’s actions as clip JSON',
    advice:
      'The clip JSON goes beside the model in your mod’s assets, and a Lua module with its scripts.',
    shortcut: 'Mod+E',
    takes: ['scp', 'model'],
    options: [
      { ...ACTIONS, help: 'which actions, with commas between; all by default' },
      { ...STEM, takes: ['scp'] },
    ],
    load: async () => (await import('./celestial/exporter.ts')).exportClips,
  },
  {
    id: 'web',
    title: 'Web Page',
    help: 'a page that plays the creature in three.js, with the runtime, the model and its creature file',
    advice:
      'Choose a folder other than the model’s own. Serve it with any web server, and open index.html. Its main.js is the example to copy.',
    ...FOR_ENGINE,
    load: async () => (await import('./web/exporter.ts')).exportWeb,
  },
  {
    id: 'godot',
    title: 'Godot Project',
    help: 'a scene that plays the creature in Godot 4, with its addon, its model and a demo',
    advice:
      'Choose an empty folder for a new project, or the folder of your own, whose settings stay as they are.',
    ...FOR_ENGINE,
    load: async () => (await import('./godot/exporter.ts')).exportGodot,
  },
  {
    id: 'baked',
    title: 'Baked Model',
    help: 'a copy of the model, with each transition and each of the project’s clips as a clip of its own',
    advice: 'Choose a folder other than the model’s own, since the copy has the same name.',
    takes: ['model'],
    options: [],
    load: async () => (await import('./baked/exporter.ts')).exportBaked,
  },
  {
    id: 'take',
    title: 'Take',
    help: 'the model with one clip, which is a whole run or route',
    advice:
      'The take holds the route or the run that the stage is playing. Blender imports it with File ▸ Import ▸ glTF.',
    takes: ['model'],
    isReady: ({ controller }) => controller.actions.length > 0,
    options: [
      {
        ...TAKE,
        key: 'ticks',
        flag: '--ticks <N>',
        label: 'Ticks',
        help: 'how much of a run, at 20 ticks to a second',
      },
      {
        ...TAKE,
        key: 'scenario',
        flag: '--scenario <NAME|FILE>',
        help: 'a scenario of the project, or a file that holds one',
      },
      {
        ...TAKE,
        key: 'set',
        flag: '--set <NAME=VALUE...>',
        help: 'set a sense, variable or thing at tick 0',
      },
      { ...TAKE, key: 'seed', flag: '--seed <N>', help: 'seed for chance' },
      { ...TAKE, key: 'from', flag: '--from <STATE>', help: 'where a route starts' },
      {
        ...TAKE,
        key: 'push',
        flag: '--push <ACTIONS>',
        help: 'the actions of a route, with commas between',
      },
    ],
    load: async () => (await import('./baked/take.ts')).exportTake,
  },
  {
    id: 'pet',
    title: 'Pet',
    help: 'a behavior graph or a pet as FreeMinecraftModels files',
    advice:
      'Export into the server’s plugins/FreeMinecraftModels folder. Unless the export has a copy of it, put the Blockbench model in models there. Then run /fmm reload.',
    shortcut: 'Mod+Shift+E',
    takes: ['scp', 'model', 'pet'],
    isReady: ({ behavior }) => behavior !== undefined,
    options: [
      {
        key: 'species',
        flag: '--species <NAME>',
        label: 'Name',
        help: 'the species’ name; the model’s by default',
        takes: ['scp', 'model'],
        type: 'text',
      },
      {
        key: 'locomotion',
        flag: '--locomotion <KIND>',
        label: 'Locomotion',
        help: 'how the pet gets about',
        takes: ['scp', 'model'],
        type: LOCOMOTION_LABELS,
      },
      {
        key: 'graphFirst',
        flag: '--graph-first',
        label: 'The graph comes before staying and following the owner',
        help: 'the graph comes before stay and follow_owner',
        takes: ['scp', 'model'],
        type: 'switch',
      },
      {
        key: 'keepModel',
        flag: '--keep-model',
        label: 'Use a Blockbench model as it is, with no corrected copy',
        help: 'write no corrected copy of a Blockbench model, even where the pet then looks different',
        takes: ['model'],
        type: 'switch',
      },
    ],
    isForPlugin: true,
    load: async () => (await import('./fmm/exporter.ts')).exportPetFiles,
  },
  {
    id: 'animal',
    title: 'Animal Preset',
    help: 'the needs as an animal.behavior preset',
    advice: 'The preset holds the settings that differ from the animal kit’s defaults.',
    takes: ['scp', 'model'],
    isReady: ({ behavior }) => behavior?.brain.kind === 'needs',
    options: [],
    load: async () => (await import('./animal/exporter.ts')).exportAnimal,
  },
  {
    id: 'graph',
    title: 'Graphs as SVG',
    help: 'the animation graph, and any behavior graph, as SVG',
    advice:
      'The pictures have no script or link, so forums and drawing programs show them as they are.',
    takes: ['scp', 'model'],
    isReady: ({ controller }) => controller.stateCount > 0,
    options: [
      STEM,
      {
        key: 'everyState',
        label: 'Draw every state, not only those that are showing',
        help: 'a big graph shows one neighbourhood or the overview',
        takes: ['scp', 'model'],
        type: 'switch',
      },
    ],
    load: async () => (await import('./pictures/graph.ts')).exportGraphs,
  },
];

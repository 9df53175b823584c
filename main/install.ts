import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder with package.json, whether this runs from source or from the build. */
function findRoot(folder = dirname(fileURLToPath(import.meta.url))): string {
  const isTop = dirname(folder) === folder;
  return isTop || existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

export const INSTALL_ROOT = findRoot();
export const RENDERER_FOLDER = join(INSTALL_ROOT, 'dist', 'renderer');
export const SAMPLES_FOLDER = join(INSTALL_ROOT, 'samples');

export const SAMPLES = [
  {
    title: 'Mouse',
    description: 'A state machine, and an explosion that nothing plays yet',
    path: join(SAMPLES_FOLDER, 'mouse', 'mouse.scp'),
  },
  {
    title: 'Scavenger',
    description: 'The mouse, driven by a priority chain',
    path: join(SAMPLES_FOLDER, 'mouse', 'scavenger.segue.json'),
  },
  {
    title: 'Forager',
    description: 'The mouse, driven by hunger, thirst, fatigue and fear',
    path: join(SAMPLES_FOLDER, 'mouse', 'forager.segue.json'),
  },
  {
    title: 'Dormouse',
    description: 'A breed of the mouse, with its own SCP and look inside a game file',
    path: join(SAMPLES_FOLDER, 'dormouse', 'Dormouse.cat'),
  },
  {
    title: 'Pup',
    description: 'A glTF dog with clip events, a controller over its clips, and a behavior',
    path: join(SAMPLES_FOLDER, 'pup', 'pup.glb'),
  },
  {
    title: 'Kettle',
    description: 'A glTF character with clips and nothing else, to build a controller for',
    path: join(SAMPLES_FOLDER, 'kettle', 'kettle.glb'),
  },
  {
    title: 'Hoglet',
    description: 'A Blockbench pet, run by its species file and Lua modules',
    path: join(SAMPLES_FOLDER, 'hoglet', 'models', 'hoglet.pet.yml'),
  },
  {
    title: 'Hoglet graph',
    description: 'The hoglet with a behavior graph, ready to export as a pet',
    path: join(SAMPLES_FOLDER, 'hoglet', 'models', 'hoglet.bbmodel'),
  },
];

export function version(): string {
  const manifest = readFileSync(join(INSTALL_ROOT, 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

/** The user's data folder, the same for both hosts and the command line. */
export function dataFolder(): string {
  const { SEGUE_HOME, APPDATA, XDG_DATA_HOME } = process.env;
  if (SEGUE_HOME) return resolve(SEGUE_HOME);
  if (process.platform === 'win32') return join(APPDATA ?? homedir(), 'Segue');
  if (process.platform === 'darwin')
    return join(homedir(), 'Library', 'Application Support', 'Segue');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'segue');
}

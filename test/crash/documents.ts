import { HEADER } from '../support/scp-bytes.ts';

// Each turns what was opened into the request that saves a numbered version, which differs in every file.

const textOf = (base64: string) => Buffer.from(base64, 'base64').toString();

function request(opened, version: number, bytes: Buffer) {
  return {
    ...opened,
    base64: bytes.toString('base64'),
    project: { ...opened.project, states: { 1: { name: `version ${version}` } } },
    parentPath: opened.parent?.path ?? null,
    expected: opened.hashes,
  };
}

function withMoreStates(opened, version: number) {
  const bytes = Buffer.from(opened.base64, 'base64');
  bytes.writeInt32LE(bytes.readInt32LE(HEADER) + version + 1, HEADER);
  return request(opened, version, bytes);
}

function withEvent(opened, version: number) {
  const text = textOf(opened.base64).replace('"step_fl"', `"step_${version}"`);
  return request(opened, version, Buffer.from(text));
}

function withComments(opened, version: number) {
  const modules = opened.pet.modules.map(({ name, text }) => ({
    name,
    text: `${text}-- ${version}\n`,
  }));
  return {
    ...request(opened, version, Buffer.from(`${textOf(opened.base64)}# version ${version}\n`)),
    pet: { modulesFolder: opened.pet.modulesFolder, modules },
    project: {
      format: 'segue-project',
      version: 2,
      scenarios: [{ name: `version ${version}`, seed: 1, changes: [] }],
    },
  };
}

/** The first file is the one to open, unless `opens` names another. */
export const DOCUMENTS = [
  {
    kind: 'SCP and project',
    files: ['mouse/mouse.scp', 'mouse/mouse.segue.json'],
    versionOf: withMoreStates,
  },
  {
    kind: 'game file',
    files: ['dormouse/Dormouse.cat', 'dormouse/Dormouse.cat.DM.segue.json'],
    versionOf: withMoreStates,
  },
  {
    kind: 'model’s sidecar',
    opens: 'pup/pup.glb',
    files: ['pup/pup_clips.json', 'pup/pup.segue.json'],
    versionOf: withEvent,
  },
  {
    files: [
      'hoglet/models/hoglet.pet.yml',
      'hoglet/pet_behaviors/forage.lua',
      'hoglet/models/hoglet.pet.segue.json',
    ],
    versionOf: withComments,
  },
];

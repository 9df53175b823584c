import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PUP } from '../support/gltf.ts';
import { REPOSITORY } from '../support/data.ts';
import { writeFiles } from './subjects.ts';

const GLB_HEADER_BYTES = 20;

/** The pup with copies of ten of its clips, each with events, and a state linked to and from the first. */
export function modelFile(clipCount: number): string {
  const glb = readFileSync(PUP);
  const jsonEnd = GLB_HEADER_BYTES + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(GLB_HEADER_BYTES, jsonEnd).toString());
  const copyAccessor = (index: number): number => json.accessors.push(json.accessors[index]) - 1;
  json.animations = Array.from({ length: clipCount }, (_, index) => {
    const { name, channels, samplers } = json.animations[index % 10];
    return {
      name: `${name}_${index}`,
      channels,
      samplers: samplers.map((one) => ({ ...one, output: copyAccessor(one.output) })),
    };
  });
  const binary = glb.subarray(jsonEnd + 8);
  json.buffers = [{ uri: 'pup.bin', byteLength: binary.length }];

  const names: string[] = json.animations.map(({ name }) => name);
  const events = [0.1, 0.2].map((time) => ({ name: 'step', time }));
  const clips = Object.fromEntries(names.map((name) => [name, { loop: true, events }]));
  const actions = names
    .flatMap((name, state) => [
      { from: state, to: state, scripts: [`clip ${name}`] },
      { from: 0, to: state, flagged: state > 0, scripts: [`clip ${name} fade 0.3`] },
      { from: state, to: 0, flagged: state > 0, scripts: [`clip ${names[0]} fade 0.3`] },
    ])
    .map((action, id) => ({ id, ...action }));
  const project = {
    format: 'segue-project',
    version: 2,
    model: 'pup.gltf',
    authored: { stateCount: clipCount, actions },
  };
  const folder = writeFiles({
    'pup.gltf': JSON.stringify(json),
    'pup.bin': binary,
    'pup_clips.json': JSON.stringify({ clips }, null, 2),
    'pup.segue.json': JSON.stringify(project),
  });
  return join(folder, 'pup.gltf');
}

/** The hoglet, running copies of its own module. */
export function petFile(moduleCount: number): string {
  const read = (path: string): string =>
    readFileSync(join(REPOSITORY, 'samples', 'hoglet', path), 'utf8');
  const names = Array.from({ length: moduleCount }, (_, index) => `forage_${index}`);
  const module = read('pet_behaviors/forage.lua');
  const folder = writeFiles({
    'models/hoglet.bbmodel': read('models/hoglet.bbmodel'),
    'models/hoglet.pet.yml': read('models/hoglet.pet.yml').replace(
      / {2}- forage.*\n/,
      names.map((name) => `  - ${name}\n`).join(''),
    ),
    ...Object.fromEntries(
      names.map((name) => [`pet_behaviors/${name}.lua`, module.replaceAll('forage', name)]),
    ),
  });
  return join(folder, 'models', 'hoglet.pet.yml');
}

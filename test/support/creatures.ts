import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeDocument } from '../../documents/kinds.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { bdtName } from '../../formats/ballz/layout.ts';
import { readBhd, readFrames } from '../../formats/ballz/read.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { readProject } from '../../formats/project/project.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import { REAL_DATA, SAMPLE_FOLDER } from './data.ts';

const real = (path: string): string => join(REAL_DATA, 'petz', path);

export const SAMPLE = join(SAMPLE_FOLDER, 'mouse.scp');
export const MOUSE = real('mouse/MOUSE.scp');
export const CAT = real('cat/CAT.scp');
export const CAT_BREEDS = ['calico', 'BW', 'OR', 'RD'].map((name) => real(`scp/${name}.scp`));
export const POODLE = real('scp/poodle.scp');
export const DOG_FRAMES = real('dog/DOG.bhd');
export const REAL_SCPS = [MOUSE, CAT, ...CAT_BREEDS, POODLE];

export function sourceAt(path: string): SourceFile {
  return { name: path, bytes: new Uint8Array(readFileSync(path)) };
}

const documents = new Map<string, ControllerDocument>();

export function documentAt(path: string): ControllerDocument {
  return getOrCreate(documents, path, () => {
    const projectPath = path.replace(/\.scp$/, '.segue.json');
    const project = existsSync(projectPath) ? readProject(sourceAt(projectPath)) : null;
    const { controller, labels } = decodeDocument(sourceAt(path), project);
    return { controller, labels, parent: null };
  });
}

const frameSets = new Map<string, FrameSet>();

/** The frames of a BHD, or of the SCP beside it. Throws if any is missing. */
export function framesAt(path: string): FrameSet {
  return getOrCreate(frameSets, path, () => {
    const bhd = sourceAt(path.replace(/\.scp$/, '.bhd'));
    const bdts = readBhd(bhd).animationEnds.map((_, index) => sourceAt(bdtName(bhd.name, index)));
    const { frames, faults } = readFrames({ bhd, bdts });
    if (faults.size > 0) throw new Error([...faults.values()].join('\n'));
    return frames;
  });
}

import { requireScp } from '../../documents/paths.ts';
import { decodeBinaryScp, encodeScp } from '../../documents/scp/binary.ts';
import { draftNotes } from '../../engine/controller/drafts.ts';
import { InputError } from '../../engine/errors.ts';
import { formatOfName } from '../../formats/file-names.ts';
import { kindOf } from '../../formats/identify/kind.ts';
import { realPathOf } from '../files/folder-bounds.ts';
import { isGameFile } from '../files/game/container.ts';
import { pathOnDisk, scpPathOf } from '../files/game/resource-paths.ts';
import { locateController } from '../files/locate.ts';
import type { ControllerOptions } from './load.ts';
import { writeAndReport, type ForceOption } from './output.ts';
import type { Report } from './report.ts';

export async function convert(
  input: string,
  output: string,
  options: ControllerOptions & ForceOption,
): Promise<Report> {
  if (await isGameFile(pathOnDisk(output)))
    return (await import('./inject.ts')).inject(output, input, options);
  const format = formatOfName(output);
  if (!format) throw new InputError(output, null, 'the name has to end in .scp or .scp.txt');
  // A breed converts without its species, so nothing else is looked for.
  const { file, project } = await locateController(await scpPathOf(input, options.name), options);
  requireScp(file.name, input, 'become an SCP');
  const needsParser = project !== null || kindOf(file) !== 'scp';
  const decode = needsParser
    ? (await import('../../documents/scp/codec.ts')).decodeScp
    : decodeBinaryScp;
  const decoded = decode(file, project);
  const contents = encodeScp(decoded, { ...decoded.encoding, format });
  async function merge(bytes: Uint8Array): Promise<Uint8Array> {
    const { carryAnnotations } = await import('../../documents/scp/annotations.ts');
    return carryAnnotations({ name: output, bytes }, decoded) ?? contents;
  }
  const isText = format === 'text';
  // Only names and comments can be in the way of a later conversion, so without them the store stays shut.
  const hasAnnotations = isText && (project !== null || decoded.encoding.format === 'text');
  const plan = {
    files: [{ path: output, contents, isNamed: true, merge: isText ? merge : undefined }],
    source: hasAnnotations ? realPathOf(file.name) : undefined,
  };
  return writeAndReport(plan, options, draftNotes(decoded.labels));
}

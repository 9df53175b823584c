import type { LabelledController } from '../../engine/controller/document.ts';
import type { ScpEnvelope } from '../scp/envelope.ts';

export const TEXT_FORMAT = 'scp';
export const TEXT_VERSION = 1;

/** Comments outside scripts, by what they stand above: "states", "action 12", or "end". */
export type FileComments = Readonly<Record<string, readonly string[]>>;

/** What a `.scp.txt` file holds. Of the labels, only names and clips. */
export interface ControllerText extends LabelledController {
  envelope: ScpEnvelope;
  comments: FileComments;
}

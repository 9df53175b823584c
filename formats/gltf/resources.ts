import { problem, type Problem } from '../../engine/checks/problem.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import { dataUriBytes } from '../model/data-uri.ts';
import type { ReadResource } from '../model/loaded.ts';
import type { Refuse } from './validate.ts';

const MEND_PATH =
  'In Blender, export as glTF Binary (.glb), or untick Keep Original so that the files are written beside the model.';

function decodeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // A bare % is a percent sign.
    return uri;
  }
}

export function resourcePathOf(uri: string): string {
  return decodeUri(uri).replaceAll('\\', '/');
}

/** Reads what a model's URIs name, but never anything outside its folder. */
export class Resources {
  readonly findings: Problem[] = [];
  private readonly files = new Map<string, Awaited<ReturnType<ReadResource>>>();
  private size = 0;

  constructor(
    private readonly readResource: ReadResource,
    private readonly refuse: Refuse,
  ) {}

  /** The missing ones first, since only so many are watched and those are the likeliest to change. */
  get paths(): string[] {
    const files = [...this.files];
    return [
      ...files.filter(([, found]) => found === 'missing'),
      ...files.filter(([, found]) => typeof found !== 'string'),
    ].map(([path]) => path);
  }

  async read(uri: string, place: string): ReturnType<ReadResource> {
    if (/^data:/i.test(uri)) return this.embedded(uri, place);
    // Decoded first, or %2e%2e would get past the check.
    const path = resourcePathOf(uri);
    const leaves = /^\/|^[a-z][a-z\d+.-]*:|(^|\/)\.\.(\/|$)|\0/i.test(path);
    const known = this.files.get(path);
    if (known) return known;
    const found = leaves ? 'outside' : await this.readResource(path);
    this.files.set(path, found);
    if (found === 'outside') {
      const message = `The path "${path.slice(0, 200)}" of ${place} leaves the model’s folder. The runtime refuses that, and Segue has not read it. ${MEND_PATH}`;
      this.findings.push(problem('path-outside', message, {}));
    } else if (found !== 'missing' && (this.size += found.length) > LIMITS.modelBytes) {
      this.refuse(place, `the model’s files pass the limit of ${megabytes(LIMITS.modelBytes)}`);
    }
    return found;
  }

  private embedded(uri: string, place: string): Uint8Array {
    const comma = uri.indexOf(',');
    try {
      if (uri.slice(0, comma).endsWith(';base64')) return dataUriBytes(uri);
    } catch {
      // Refused below.
    }
    return this.refuse(place, 'its data: URI is not valid base64');
  }
}

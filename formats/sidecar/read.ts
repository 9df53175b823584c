import { getNodeValue, type Node } from 'jsonc-parser';
import { problem, type Problem } from '../../engine/checks/problem.ts';
import { InputError } from '../../engine/errors.ts';
import type { ClipEntry, SidecarEvent } from '../../runtime/clips/settings.ts';
import { nearestWord } from '../../runtime/common/prose.ts';
import type { SourceFile } from '../binary.ts';
import { parseJsonTree, propertiesOf } from '../json.ts';
import { decodeText, placeInText } from '../text.ts';

export const ENTRY_KEYS = ['seconds', 'loop', 'events'];

/** Each costs a pass over the text to find its line. */
const MOST_WARNINGS = 200;

/** Walks the syntax tree, since an object would reorder names such as "2" and lose repeated ones. */
class SidecarReader {
  readonly findings: Problem[] = [];

  constructor(
    private readonly name: string,
    private readonly text: string,
  ) {}

  read(): ClipEntry[] {
    const top = this.members(parseJsonTree(this.name, this.text), 'the file', '{ "clips": { … } }');
    const clips = this.pick(top, 'clips', ['clips']);
    if (!clips && top.length > 0)
      this.warn(top[0]?.value, 'the file has no "clips", so it sets nothing');
    const members = clips
      ? this.members(clips, '"clips"', 'an object with a key for each clip')
      : [];
    const last = new Map(members.map((member) => [member.key, member]));
    return members.flatMap((member) => {
      if (last.get(member.key) === member) return this.entry(member.key, member.value);
      this.warn(member.value, `"${member.key}" is listed again below, and only the last counts`);
      return [];
    });
  }

  private entry(name: string, node: Node): ClipEntry {
    const members = this.members(node, `"${name}"`, 'an object such as { "loop": true }');
    const [seconds, loop, events] = ENTRY_KEYS.map((key) => this.pick(members, key, ENTRY_KEYS));
    if (loop && loop.type !== 'boolean') this.fail(loop, `${name}.loop`, 'true or false');
    return {
      name,
      ...(seconds && { seconds: this.seconds(seconds, `${name}.seconds`, 0) }),
      ...(loop && { loop: loop.value as boolean }),
      events: events ? this.events(events, `${name}.events`) : [],
    };
  }

  private events(node: Node, path: string): SidecarEvent[] {
    if (node.type === 'array') return (node.children ?? []).map((item) => this.listed(item, path));
    const seen = new Set<string>();
    return this.members(node, path, '{ "name": time } or a list of { "time", "name" }').map(
      ({ key, value }) => {
        if (seen.size === seen.add(key).size)
          this.warn(
            value,
            `${path} has "${key}" twice, and the runtime may keep only one. Export writes a list`,
          );
        return { name: key, time: this.seconds(value, `${path}.${key}`, -Infinity) };
      },
    );
  }

  private listed(node: Node, path: string): SidecarEvent {
    const form = 'an event such as { "time": 0.3, "name": "strike" }';
    const members = this.members(node, path, form);
    const [name, time] = ['name', 'time'].map(
      (key) => members.findLast((member) => member.key === key)?.value,
    );
    if (name?.type !== 'string' || !time) this.fail(node, path, form);
    const others = members
      .filter(({ key }) => key !== 'name' && key !== 'time')
      .map(({ key, value }) => [key, getNodeValue(value) as unknown] as const);
    return {
      name: name.value as string,
      time: this.seconds(time, `${path}.time`, -Infinity),
      ...(others.length > 0 && { others: Object.fromEntries(others) }),
    };
  }

  /** A key's value, unless it is null. One that is misspelt would be passed over in silence. */
  private pick(
    members: ReturnType<typeof propertiesOf>,
    wanted: string,
    known: string[],
  ): Node | undefined {
    const found = members.findLast(({ key }) => key === wanted)?.value;
    const near = members.find(({ key }) => !known.includes(key) && nearestWord(key, [wanted]));
    if (near && !found)
      this.warn(
        near.value,
        `"${near.key}" is kept, but means nothing to the runtime. Did you mean "${wanted}"?`,
      );
    return found?.type === 'null' ? undefined : found;
  }

  private members(node: Node, path: string, form: string): ReturnType<typeof propertiesOf> {
    return node.type === 'object' ? propertiesOf(node) : this.fail(node, path, form);
  }

  private seconds(node: Node, path: string, lowest: number): number {
    const value: unknown = node.value;
    return typeof value === 'number' && Number.isFinite(value) && value >= lowest
      ? value
      : this.fail(node, path, `a number of seconds${lowest === 0 ? ' from 0 up' : ''}`);
  }

  private fail(node: Node, path: string, expected: string): never {
    throw new InputError(
      this.name,
      placeInText(this.text, node.offset),
      `${path}: expected ${expected}`,
    );
  }

  private warn(node: Node | undefined, text: string): void {
    if (this.findings.length >= MOST_WARNINGS) return;
    const message = `In the sidecar at ${placeInText(this.text, node?.offset ?? 0)}, ${text}`;
    this.findings.push(problem('sidecar-form', message.replace(/[^?]$/, '$&.'), {}));
  }
}

function isPlainJson(bytes: Uint8Array): boolean {
  try {
    JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
    return true;
  } catch {
    return false;
  }
}

/** Reads `<model>_clips.json`, with events in either form. */
export function readSidecar(file: SourceFile): { entries: ClipEntry[]; findings: Problem[] } {
  const reader = new SidecarReader(file.name, decodeText(file));
  const entries = reader.read();
  const message =
    'The sidecar is not plain UTF-8 JSON: it has comments, a trailing comma or another encoding. The runtime may refuse it; Export writes a plain copy.';
  const encoding = isPlainJson(file.bytes) ? [] : [problem('sidecar-form', message, {})];
  return { entries, findings: [...reader.findings, ...encoding] };
}

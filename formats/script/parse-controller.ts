import { getOrCreate } from '../../engine/collections.ts';
import type { FrameRange, Labels } from '../../engine/controller/document.ts';
import { nameFault } from '../../engine/controller/edits/labels.ts';
import { HIGHEST_FRAME } from '../../engine/controller/edits/scripts.ts';
import type { Action } from '../../engine/controller/model.ts';
import { Names } from '../../engine/controller/names.ts';
import type { Script } from '../../engine/controller/steps.ts';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { count, didYouMean } from '../../engine/prose.ts';
import type { SourceFile } from '../binary.ts';
import { FIELD_DEFAULTS, FIELD_NAMES } from '../scp/envelope.ts';
import { decodeText, placeInText } from '../text.ts';
import { TEXT_FORMAT, type ControllerText } from './controller-text.ts';
import { SyntaxFault, UINT32, fail, type Cursor } from './cursor.ts';
import { HEADER_KEYWORDS, HeaderReader } from './parse-header.ts';
import { StepTally, parseScriptLines } from './parse-script.ts';
import { endLine, splitSections, type Section } from './sections.ts';
import { tokenize } from './tokens.ts';

/** Reads a `.scp.txt` file. Names may be used above the line that gives them. */
export function parseController(file: SourceFile): ControllerText {
  const text = decodeText(file);
  try {
    return new ControllerParser().parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    throw new InputError(file.name, placeInText(text, error.fault.from), error.message);
  }
}

function failAtKeyword({ cursor }: Section, where: string, known: readonly string[]): never {
  const token = cursor.line.tokens[0] ?? { ...cursor.line, text: '' };
  fail(token, `"${token.text}" has no meaning ${where}.${didYouMean(token.text, known)}`);
}

/** Ahead of the tokens, which for that many actions can outgrow the memory. */
function checkActionCount(text: string): void {
  const heading = /(?:^|\n)(?:[^\S\n]|,)*action\b/gi;
  for (let actions = 1; heading.test(text); actions++) {
    if (actions <= LIMITS.actions) continue;
    const to = heading.lastIndex;
    fail({ from: to - 'action'.length, to }, `The limit is ${count(LIMITS.actions, 'action')}.`);
  }
}

class ControllerParser {
  private readonly header = new HeaderReader();
  private readonly named = {
    state: new Map<number, { name: string }>(),
    action: new Map<number, { name: string }>(),
  };
  private readonly takenNames = new Set<string>();
  private readonly clips = new Map<string, FrameRange>();
  private readonly comments = new Map<string, string[]>();
  private readonly tally = new StepTally();

  parse(text: string): ControllerText {
    checkActionCount(text);
    const lines = tokenize(text);
    if (lines.length === 0) fail({ from: 0, to: 0 }, 'The file is empty.');
    const first = lines.find((line) => line.hasTokens)?.tokens[0];
    if (first?.text.toLowerCase() !== TEXT_FORMAT) {
      fail(
        first ?? { from: 0, to: 0 },
        `Not controller text: it does not start with "${TEXT_FORMAT} 1".`,
      );
    }
    const { sections, lastComments } = splitSections(lines);
    const declared = sections.flatMap((section) => this.declare(section) ?? []);

    const labels: Labels = {
      states: Object.fromEntries(this.named.state),
      actions: Object.fromEntries(this.named.action),
      clips: Object.fromEntries(this.clips),
    };
    const names = new Names(labels);
    const { envelope, ...header } = this.header.finish(first);
    const actions = declared.map(({ id, section }) => this.readAction(id, section, names));
    this.keep('end', lastComments);
    return {
      controller: { ...header, actions },
      labels,
      envelope,
      comments: Object.fromEntries(this.comments),
    };
  }

  private keep(key: string, comments: readonly string[]): void {
    for (const comment of comments) getOrCreate(this.comments, key, () => []).push(comment);
  }

  /** Reads all but the rest of an action, which needs every name. */
  private declare(section: Section): { id: number; section: Section } | null {
    const { cursor, keyword } = section;
    if (keyword === 'action') {
      const id = cursor.number('an action id', UINT32);
      if (!cursor.isAtWord('from')) this.readName('action', id, cursor);
      this.keep(`action ${id}`, section.comments);
      return { id, section };
    }
    if (keyword === 'state') {
      const state = cursor.number('a state', UINT32);
      this.readName('state', state, cursor);
      this.keep(`state ${state}`, endLine(section));
    } else if (keyword === 'clip') {
      const place = cursor.here;
      const name = cursor.text('a name');
      if (this.clips.has(name)) fail(place, `Another clip is already named "${name}".`);
      const frame = (): number => cursor.number('a frame', [0, HIGHEST_FRAME]);
      this.clips.set(name, [frame(), cursor.take('range') ? frame() : cursor.expected('".."')]);
      this.keep(`clip ${name}`, endLine(section));
    } else {
      const key = this.header.read(section);
      if (!key)
        failAtKeyword(section, 'outside an action', [
          'action',
          'state',
          'clip',
          ...HEADER_KEYWORDS,
        ]);
      this.keep(key, endLine(section));
    }
    return null;
  }

  private readName(noun: 'state' | 'action', number: number, cursor: Cursor): void {
    const place = cursor.here;
    const name = cursor.text(noun === 'state' ? 'a name' : 'a name, or "from"');
    const key = `${noun} ${name.toLowerCase()}`;
    const fault = this.takenNames.has(key)
      ? `Another ${noun} is already named "${name}".`
      : nameFault(name);
    if (fault) fail(place, fault);
    const earlier = this.named[noun].get(number);
    if (earlier) fail(place, `Above, ${noun} ${number} already has the name "${earlier.name}".`);
    this.takenNames.add(key);
    this.named[noun].set(number, { name });
  }

  private readAction(id: number, { cursor, body }: Section, names: Names): Action {
    const end = (word: string): number => {
      cursor.expectWord(word);
      return cursor.reference('state', names.states, UINT32);
    };
    const heading = { id, from: end('from'), to: end('to'), flagged: cursor.takeWord('flagged') };
    cursor.expectEnd();

    const scripts: Script[] = [];
    const fields: Record<string, number> = {};
    const given = new Set<string>();
    const { sections, lastComments } = splitSections(body);
    for (const section of sections) {
      const field = FIELD_NAMES.find((name) => name.toLowerCase() === section.keyword);
      if (field) {
        if (given.has(field)) fail(section.cursor.line, `"${field}" is given twice.`);
        given.add(field);
        const value = section.cursor.number(`a value for ${field}`, [
          field === 'transitionFlag' ? 1 : 0,
          0xffff,
        ]);
        if (value !== FIELD_DEFAULTS[field]) fields[field] = value;
        this.keep(`action ${id}`, endLine(section));
      } else if (section.keyword === 'script') {
        scripts.push(this.readScript(section, names));
      } else {
        failAtKeyword(section, 'here; steps go indented under a "script" line', [
          'script',
          ...FIELD_NAMES,
        ]);
      }
    }
    this.keep(`action ${id}`, lastComments);
    return { ...heading, scripts, ...(Object.keys(fields).length > 0 && { fields }) };
  }

  private readScript({ cursor, body, comments }: Section, names: Names): Script {
    cursor.expectEnd();
    const { script, faults } = parseScriptLines(body, names, this.tally);
    const [fault] = faults.sort((one, other) => one.from - other.from);
    if (fault) throw new SyntaxFault(fault);
    const leading = comments.map((text) => ({ kind: 'comment', text, trailing: false }) as const);
    return { ...script, steps: [...leading, ...script.steps] };
  }
}

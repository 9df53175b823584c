import type { Labels } from '../../engine/controller/document.ts';
import { nameFault } from '../../engine/controller/edits/labels.ts';
import { HIGHEST_FRAME } from '../../engine/controller/edits/scripts.ts';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { ListBuilder } from '../../engine/list-builder.ts';
import { fitted, getOrCreate } from '../../runtime/common/collections.ts';
import { count, didYouMean } from '../../runtime/common/prose.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { Names } from '../../runtime/controller/names.ts';
import type { FrameRange, Script } from '../../runtime/controller/steps.ts';
import type { SourceFile } from '../binary.ts';
import { FIELD_DEFAULTS, FIELD_NAMES } from '../scp/envelope.ts';
import { decodeText, placeInText } from '../text.ts';
import { TEXT_FORMAT, type ControllerText } from './controller-text.ts';
import { SyntaxFault, UINT32, fail, type Cursor } from './cursor.ts';
import { Lines } from './lines.ts';
import { HEADER_KEYWORDS, HeaderReader } from './parse-header.ts';
import { StepTally, parseScriptLines } from './parse-script.ts';
import { endLine, readSections, type Section } from './sections.ts';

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
  const token = cursor.line.scan().next() ?? { ...cursor.line, text: '' };
  fail(token, `"${token.text}" has no meaning ${where}.${didYouMean(token.text, known)}`);
}

/** The lines that a file can have many of, by their keywords in lower case. */
const SECTION_LIMITS = new Map([
  ['action', { most: LIMITS.actions, noun: 'action' }],
  ['state', { most: LIMITS.states, noun: 'named state' }],
  ['clip', { most: LIMITS.namedClips, noun: 'named clip' }],
  // Unused words lie between the actions' scripts, or at either end.
  ['deadwords', { most: LIMITS.actions + 1, noun: 'deadWords line' }],
]);

class ControllerParser {
  private readonly header = new HeaderReader();
  private readonly named = {
    state: new Map<number, { name: string }>(),
    action: new Map<number, { name: string }>(),
  };
  private readonly takenNames = new Set<string>();
  private readonly clips = new Map<string, FrameRange>();
  private readonly comments = new Map<string, ListBuilder<string>>();
  private readonly sectionCounts = new Map<string, number>();
  private readonly tally = new StepTally();

  parse(text: string): ControllerText {
    const lines = new Lines(text);
    const [firstLine] = lines;
    if (!firstLine) fail({ from: 0, to: 0 }, 'The file is empty.');
    const first = lines.firstWithTokens()?.scan().next();
    if (first?.text.toLowerCase() !== TEXT_FORMAT) {
      fail(
        first ?? { from: 0, to: 0 },
        `Not controller text: it does not start with "${TEXT_FORMAT} 1".`,
      );
    }
    const lastComments = readSections(lines, (section) => this.declare(section));

    const labels: Labels = {
      states: Object.fromEntries(this.named.state),
      actions: Object.fromEntries(this.named.action),
      clips: Object.fromEntries(this.clips),
    };
    const names = new Names(labels);
    const { envelope, ...header } = this.header.finish(first);
    const actions: Action[] = [];
    readSections(lines, (section) => {
      if (section.keyword === 'action') actions.push(this.readAction(section, names));
    });
    this.keep('end', lastComments);
    return {
      controller: { ...header, actions },
      labels,
      envelope,
      comments: Object.fromEntries([...this.comments].map(([key, list]) => [key, list.finish()])),
    };
  }

  private keep(key: string, lines: Lines): void {
    for (const line of lines) {
      const { comment } = line;
      if (comment === null) continue;
      const { text } = this.tally.comment(comment, false, line);
      getOrCreate(this.comments, key, () => new ListBuilder<string>()).push(text);
    }
  }

  private countSection({ keyword, cursor }: Section): void {
    const limit = SECTION_LIMITS.get(keyword);
    if (!limit) return;
    const amount = (this.sectionCounts.get(keyword) ?? 0) + 1;
    if (amount > limit.most) fail(cursor.line, `The limit is ${count(limit.most, limit.noun)}.`);
    this.sectionCounts.set(keyword, amount);
  }

  /** Reads all but the rest of an action, which needs every name. */
  private declare(section: Section): void {
    const { cursor, keyword } = section;
    this.countSection(section);
    if (keyword === 'action') {
      const id = cursor.number('an action id', UINT32);
      if (!cursor.isAtWord('from')) this.readName('action', id, cursor);
      this.keep(`action ${id}`, section.head);
    } else if (keyword === 'state') {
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

  private readAction({ cursor, body }: Section, names: Names): Action {
    const id = cursor.number('an action id', UINT32);
    if (!cursor.isAtWord('from')) cursor.text('a name');
    const end = (word: string): number => {
      cursor.expectWord(word);
      return cursor.reference('state', names.states, UINT32);
    };
    const [from, to, flagged] = [end('from'), end('to'), cursor.takeWord('flagged')];
    cursor.expectEnd();

    const scripts: Script[] = [];
    const fields: Record<string, number> = {};
    const given = new Set<string>();
    const lastComments = readSections(body, (section) => {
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
    });
    this.keep(`action ${id}`, lastComments);
    const action = { id, from, to, flagged, scripts: fitted(scripts) };
    return Object.keys(fields).length > 0 ? { ...action, fields } : action;
  }

  private readScript({ cursor, head, body }: Section, names: Names): Script {
    cursor.expectEnd();
    const { script, faults } = parseScriptLines(body, names, this.tally, head);
    const [fault] = faults.sort((one, other) => one.from - other.from);
    if (fault) throw new SyntaxFault(fault);
    return script;
  }
}

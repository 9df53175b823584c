import { LIMITS } from '../../engine/limits.ts';
import { ListBuilder } from '../../engine/list-builder.ts';
import { LONGEST_BANNER, NEW_ENVELOPE, SIGNATURE, type ScpEnvelope } from '../scp/envelope.ts';
import { TEXT_FORMAT, TEXT_VERSION } from './controller-text.ts';
import { INT32, UINT32, fail, type Cursor, type NumberRange } from './cursor.ts';
import type { Section } from './sections.ts';
import type { TextRange } from './tokens.ts';

export const HEADER_KEYWORDS = [
  TEXT_FORMAT,
  'states',
  'neutral',
  'wildcard',
  'banner',
  'trailer',
  'headerUnknown',
  'poolOffsets',
  'deadWords',
] as const;

function readLatin1(cursor: Cursor): string {
  const place = cursor.here;
  const text = cursor.text('text in quotes');
  return /[\u0100-\uffff]/.test(text)
    ? fail(place, 'An SCP can hold only Latin-1 characters.')
    : text;
}

function readList(cursor: Cursor, what: string, range: NumberRange): number[] {
  const numbers = new ListBuilder<number>();
  while (!cursor.atEnd) numbers.push(cursor.number(what, range));
  return numbers.finish();
}

/** Collects the lines of a `.scp.txt` file that stand for the SCP's header, banner and pool layout. */
export class HeaderReader {
  private readonly seen = new Set<string>();
  private readonly numbers = new Map<string, number>();
  private banner = NEW_ENVELOPE.banner;
  private trailer: string | null = null;
  private offsets: number[] | null = null;
  private readonly dead: { at: number; words: number[] }[] = [];

  /** Returns the keyword that it read, or null if the line is not one of the header's. */
  read({ keyword, cursor }: Section): string | null {
    const key = HEADER_KEYWORDS.find((known) => known.toLowerCase() === keyword);
    if (!key) return null;
    if (this.seen.has(key) && key !== 'deadWords') fail(cursor.line, `"${key}" is given twice.`);
    this.seen.add(key);
    const place = cursor.here;

    switch (key) {
      case TEXT_FORMAT:
        if (cursor.number('a version', [1, UINT32[1]]) > TEXT_VERSION) {
          fail(place, `This text is from a newer Segue; this one reads version ${TEXT_VERSION}.`);
        }
        break;
      case 'banner':
        this.banner = readLatin1(cursor);
        if (
          !this.banner.startsWith(SIGNATURE) ||
          this.banner.includes('\0') ||
          this.banner.length > LONGEST_BANNER
        ) {
          fail(
            place,
            `A banner starts with ${SIGNATURE} and has at most ${LONGEST_BANNER} characters, none of them zero.`,
          );
        }
        break;
      case 'trailer':
        this.trailer = readLatin1(cursor);
        break;
      case 'poolOffsets':
        this.offsets = readList(cursor, 'an offset', UINT32);
        break;
      case 'deadWords':
        this.dead.push({
          at: cursor.number('an offset', UINT32),
          words: readList(cursor, 'a word', INT32),
        });
        break;
      default:
        this.numbers.set(
          key,
          cursor.number(`a number for ${key}`, key === 'states' ? [0, LIMITS.states] : UINT32),
        );
    }
    return key;
  }

  finish(start: TextRange): {
    stateCount: number;
    neutral: number;
    wildcard: number;
    envelope: ScpEnvelope;
  } {
    const required = (key: string): number =>
      this.numbers.get(key) ?? fail(start, `The line "${key} <number>" is missing.`);
    const { banner, offsets, dead } = this;
    return {
      stateCount: required('states'),
      neutral: required('neutral'),
      wildcard: required('wildcard'),
      envelope: {
        banner,
        headerUnknown: this.numbers.get('headerUnknown') ?? 0,
        trailer: this.trailer ?? `${banner}\0`,
        ...(offsets && { layout: { offsets, dead } }),
      },
    };
  }
}

import { InputError } from '../../engine/errors.ts';
import { count, nearestWord } from '../../runtime/common/prose.ts';
import type { SourceFile } from '../binary.ts';
import { decodeGameText } from '../text.ts';

/** The sections that Segue draws from, as the game spells them. */
const SECTIONS = [
  '256 Eyelid Color',
  'Add Ball',
  'Ball Size Override',
  'Ballz Info',
  'Body Extension',
  'Color Info Override',
  'Default Linez File',
  'Default Linez Thickness',
  'Default Scales',
  'Ear Extension',
  'Eyes',
  'Face Extension',
  'Feet Enlargement',
  'Fuzz Override',
  'Head Enlargement',
  'Head Rotation Limits',
  'Head Tilt Limits',
  'Leg Extension',
  'Linez',
  'Little one',
  'Move',
  'Num Ballz',
  'Omissions',
  'Outline Color Override',
  'Paint Ballz',
  'Project Ball',
  'Sounds',
  'Species',
  'Texture List',
  'Whiskers',
] as const;

export type SectionName = (typeof SECTIONS)[number];

/** Far more than any breed has, and few enough to draw. */
const MOST_ROWS = 10_000;
const MOST_FAULTS = 1000;

export interface Row {
  file: string;
  line: number;
  /** Without its comment. */
  text: string;
  /** The numbers before the first word. */
  numbers: readonly number[];
  /** The `#N` block that holds the row, and the numbers of all the blocks that are its alternatives. */
  block: { number: number; among: readonly number[] } | null;
}

export interface Lnz {
  sections: ReadonlyMap<SectionName, readonly Row[]>;
  /** The highest `#N`, or 1. */
  variations: number;
  faults: readonly string[];
}

export function faultAt({ file, line }: Pick<Row, 'file' | 'line'>, reason: string): string {
  return new InputError(file, `line ${line}`, reason).message;
}

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/i;

export function leadingNumbers(text: string): number[] {
  const numbers: number[] = [];
  // Word processors and web pages turn a minus into a dash.
  for (const word of text.replace(/[\u2010-\u2015\u2212]/g, '-').match(/[^\s,]+/g) ?? []) {
    const digits = NUMBER.exec(word)?.[0];
    if (digits !== undefined) numbers.push(Number(digits));
    if (digits !== word) break;
  }
  return numbers;
}

const spelling = (name: string): string => name.toLowerCase().replace(/\s+/g, '');
const SECTION_BY_SPELLING = new Map(SECTIONS.map((name) => [spelling(name), name]));

/** Null for a section that Segue does not draw from. */
function sectionOf(header: string, complain: (reason: string) => void): SectionName | null {
  const typed = header.slice(1).split(']')[0] ?? '';
  const name = SECTION_BY_SPELLING.get(spelling(typed));
  if (name && !header.startsWith(`[${name}]`))
    complain(`the game finds this section only if it is spelt [${name}]`);
  const meant = name ? undefined : nearestWord(typed, SECTIONS);
  // Real sections can be as near as this in spelling, but never as near in length too.
  if (meant && Math.abs(meant.length - typed.length) <= 1 && meant[0] === typed[0])
    complain(`[${typed}] is not a section. Did you mean [${meant}]?`);
  return name ?? null;
}

const EMPTY_LINE_NOTE =
  'the game is reported to end a section at an empty line. Segue draws the rows below this one; remove it so that the game does too';

/** Reads the rows of an LNZ, and gives no meaning to them yet. Only what is no LNZ at all is refused. */
export function readLnz(source: SourceFile): Lnz {
  const sections = new Map<SectionName, Row[]>();
  const faults: string[] = [];
  let rows: Row[] | null = null;
  let block: { number: number; among: number[] } | null = null;
  let [variations, hasSection] = [1, false];
  /** The section's first empty line, which matters only if more of the section follows it. */
  let gap: { line: number; isNoted: boolean } | null = null;

  // A resource is padded with zeros.
  const lines = decodeGameText(source).split('\n');
  for (const [index, whole] of lines.entries()) {
    const place = { file: source.name, line: index + 1 };
    const complain = (reason: string): void => {
      if (faults.push(faultAt(place, reason)) <= MOST_FAULTS) return;
      const excess = `this is not an LNZ: it has more than ${count(MOST_FAULTS, 'faulty line')}`;
      throw new InputError(source.name, `line ${place.line}`, excess);
    };
    const text = (whole.split(';', 1)[0] ?? '').replace(/[\u200b\ufeff]/g, '').trim();
    if (whole.trim() === '') gap ??= { line: place.line, isNoted: false };
    if (text.startsWith('[')) {
      const name = sectionOf(text, complain);
      [rows, block, gap, hasSection] = [null, null, null, true];
      if (name && sections.has(name))
        complain(`there is a [${name}] above, so this one is skipped`);
      else if (name) sections.set(name, (rows = []));
      continue;
    }
    if (!rows || !/[^\s,]/.test(text)) continue;
    if (gap && !gap.isNoted) {
      faults.push(faultAt({ ...place, line: gap.line }, EMPTY_LINE_NOTE));
      gap.isNoted = true;
    }
    if (text.startsWith('##')) {
      block = null;
    } else if (text.startsWith('#')) {
      const number = Number(/^#\s*(\d{1,3})(?!\d)/.exec(text)?.[1] ?? 0);
      if (number === 0) {
        complain('expected a variation such as #2, or ## to end them');
        continue;
      }
      // A number that comes again begins another set, even where ## was forgotten.
      const among: number[] = block && !block.among.includes(number) ? block.among : [];
      among.push(number);
      block = { number, among };
      variations = Math.max(variations, number);
    } else if (rows.length < MOST_ROWS) {
      rows.push({ ...place, text, numbers: leadingNumbers(text), block });
    } else {
      complain(`a section may have ${MOST_ROWS} rows; the rest of this one is skipped`);
      rows = null;
    }
  }
  if (!hasSection)
    throw new InputError(source.name, null, 'this is not an LNZ: it has no [section]');
  return { sections, variations, faults };
}

/** The first file, with each section that it lacks taken from the nearest parent that has it. */
export function inherit(family: readonly Lnz[]): Lnz {
  return {
    sections: new Map([...family].reverse().flatMap((lnz) => [...lnz.sections])),
    variations: Math.max(1, ...family.map((lnz) => lnz.variations)),
    faults: family.flatMap((lnz) => lnz.faults),
  };
}

/** A section's rows in one variation. A set with no such block gives its nearest below, or its lowest. */
export function rowsOf(lnz: Lnz, name: SectionName, variation: number): Row[] {
  return (lnz.sections.get(name) ?? []).filter(({ block }) => {
    if (!block) return true;
    const reached = block.among.filter((number) => number <= variation);
    return block.number === (reached.length > 0 ? Math.max(...reached) : Math.min(...block.among));
  });
}

/** A row that begins with a path, which may hold spaces. */
export function pathAndNumbers({ text }: Row): { path: string; numbers: number[] } {
  const path = (/^.*?\.(?:bmp|lnz)\b/i.exec(text) ?? /^[^\s,]*/.exec(text))?.[0] ?? '';
  const numbers = leadingNumbers(text.slice(path.length).replace(/^"/, ''));
  return { path: path.replace(/^"/, ''), numbers };
}

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { StreamLanguage, indentService } from '@codemirror/language';
import { FUDGER_NAMES } from '../../../../engine/controller/petz-words.ts';
import { CLIP_WORDS } from '../../../../formats/script/clip-statement.ts';
import {
  ALL_SYNTAX,
  OTHER_KEYWORDS,
  syntaxOfVerb,
  syntaxesOfKeyword,
  type VerbSyntax,
} from '../../../../formats/script/keywords.ts';
import { Lines } from '../../../../formats/script/lines.ts';
import { INDENT } from '../../../../formats/script/print-script.ts';
import { TOKEN_PATTERNS, quoteName } from '../../../../formats/script/tokens.ts';
import { REAL_SPEED } from '../../../../runtime/clips/blend.ts';
import { describeSeconds, type ClipSet } from '../../../../runtime/clips/clip-set.ts';
import type { NameTable } from '../../../../runtime/controller/names.ts';
import { currentController, currentGraphs } from '../../../scope/document.ts';
import { currentClips } from '../../../scope/model.ts';
import { scriptNames } from './script-names.ts';

type Help = Omit<VerbSyntax, 'verb'> & { verb?: string };

export function helpFor(word: string): Help | undefined {
  return (
    OTHER_KEYWORDS.find(({ keyword }) => keyword === word) ??
    syntaxOfVerb(word) ??
    syntaxesOfKeyword(word).at(-1)
  );
}

function opensBlock(word: string): boolean {
  return word === 'blend' || (helpFor(word)?.verb?.startsWith('startBlock') ?? false);
}

const STYLES: Record<string, string> = {
  comment: 'comment',
  string: 'string',
  number: 'number',
  decimal: 'number',
  range: 'operator',
};
const PATTERNS = Object.entries(TOKEN_PATTERNS).map(
  ([kind, { source }]) => [kind, new RegExp(`^(?:${source})`, 'u')] as const,
);

const highlighter = StreamLanguage.define<null>({
  languageData: { commentTokens: { line: '#' } },
  token(stream) {
    const isFirst = stream.string.slice(0, stream.pos).trim() === '';
    if (stream.eatWhile(/[\s,]/)) return null;
    const [kind = ''] = PATTERNS.find(([, pattern]) => stream.match(pattern)) ?? [];
    if (kind !== 'word') return STYLES[kind] ?? null;
    const word = stream.current();
    if (/^(x\d+|rand2)$/.test(word)) return 'operator';
    if (
      /^\s*((clip|blend)\s+\S+|stop)\s/.test(stream.string.slice(0, stream.start)) &&
      Object.hasOwn(CLIP_WORDS, word)
    )
      return 'keyword';
    if (!isFirst && !syntaxOfVerb(word)) return 'string';
    return opensBlock(word) ? 'controlKeyword' : helpFor(word) ? 'keyword' : null;
  },
});

const indentation = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  const [line] = new Lines(above.text);
  return (
    context.lineIndent(above.from) + (opensBlock(line?.tokens[0]?.text ?? '') ? INDENT.length : 0)
  );
});

const KEYWORD_COMPLETIONS: Completion[] = [
  ...new Map([...ALL_SYNTAX, ...OTHER_KEYWORDS].map((syntax) => [syntax.keyword, syntax])).values(),
].map(({ keyword, parameters, help }) => ({
  label: keyword,
  detail: [...new Set(parameters)].join(' '),
  info: help,
  apply: parameters.length > 0 ? `${keyword} ` : keyword,
  boost: keyword.length <= 6 ? 1 : 0,
}));

const VERB_COMPLETIONS: Completion[] = ALL_SYNTAX.filter(
  ({ verb, keyword }) => !verb.startsWith(keyword),
).map(({ verb, keyword }) => ({
  label: verb,
  detail: `same as ${keyword}`,
  boost: -50,
}));

function nameCompletions(table: NameTable): Completion[] {
  return [...table.entries].map(([number, name]) => ({
    label: name,
    detail: String(number),
    apply: quoteName(name),
  }));
}

function valueCompletions(parameter: string | undefined): Completion[] {
  const names = scriptNames();
  if (parameter === 'variable')
    return [
      ...new Set([REAL_SPEED, ...Object.keys(currentGraphs().behavior?.variables ?? {})]),
    ].map((label) => ({ label }));
  if (parameter === 'cue') return nameCompletions(names.cues);
  if (parameter === 'fudger') return nameCompletions(FUDGER_NAMES);
  const set = currentClips();
  if (parameter === 'clip' && set)
    return set.clips.map(({ key, seconds }) => ({
      label: names.clipSpelling(key),
      detail: describeSeconds(seconds),
      apply: quoteName(names.clipSpelling(key)),
    }));
  if (parameter === 'clip')
    return [...names.clips].map(([name, range]) => ({
      label: name,
      detail: range.join('..'),
      apply: quoteName(name),
    }));
  if (parameter !== 'action') return [];
  const unnamed = currentController().actions.filter(({ id }) => !names.actions.nameOf(id));
  return [
    ...nameCompletions(names.actions),
    ...unnamed.map(({ id, from, to }) => ({
      label: String(id),
      detail: `${from} → ${to}`,
      boost: -1,
    })),
  ];
}

const MODEL_KEYWORDS = [
  'clip',
  'stop',
  'play',
  'playStore',
  'playRecall',
  'routeTo',
  'layer',
  'loop',
  'chance',
  'else',
  'nothing',
];

function keywordCompletions(): Completion[] {
  return currentClips()
    ? KEYWORD_COMPLETIONS.filter(({ label }) => MODEL_KEYWORDS.includes(label))
    : [...KEYWORD_COMPLETIONS.filter(({ label }) => label !== 'stop'), ...VERB_COMPLETIONS];
}

/** What can come after a model's clip: an option, or inside a mask a bone. */
function clipOptionCompletions({ skeleton }: ClipSet, before: string): Completion[] {
  if (/\bmask\s+(\([^)]*|\S*)$/.test(before))
    return skeleton.nodes
      .filter(({ name }) => name)
      .map(({ name }) => ({ label: name, apply: quoteName(name) }));
  return Object.entries(CLIP_WORDS).map(([label, info]) => ({ label, info }));
}

function complete(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const isInQuotes = before.split('"').length % 2 === 0;
  const typed = (isInQuotes ? /"[^"]*$/ : /[\p{L}\p{N}_]*$/u).exec(before)?.[0] ?? '';
  const [earlier] = new Lines(before.slice(0, before.length - typed.length));
  // A typed number is complete as it is; offering longer ones would let Enter change it.
  if (
    earlier?.comment != null ||
    before.endsWith('"') !== (typed === '"') ||
    (/^\d/.test(typed) && !context.explicit)
  )
    return null;

  const from = context.pos - typed.length;
  const [keyword, ...values] = earlier?.tokens ?? [];
  if (!keyword) return typed || context.explicit ? { from, options: keywordCompletions() } : null;
  const position = values.length - 2 * values.filter((token) => token.kind === 'range').length;
  const set = keyword.text === 'clip' && values.length > 0 ? currentClips() : null;
  if (set && !typed && !context.explicit) return null;
  const options = set
    ? clipOptionCompletions(set, before)
    : valueCompletions(helpFor(keyword.text)?.parameters[position]);
  const whole = options.map((option) =>
    isInQuotes ? { ...option, label: `"${option.label}`, displayLabel: option.label } : option,
  );
  // Likewise a name that is typed in full: Enter should start the next line.
  return whole.some(({ label }) => label === typed) && !isInQuotes
    ? null
    : { from, options: whole };
}

export const scriptLanguage = [
  highlighter,
  indentation,
  autocompletion({ override: [complete], icons: false }),
];

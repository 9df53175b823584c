import { MEMORY_TYPES } from '../simulation/module.ts';
import { memberOf, membersOf, takesColon, type ApiMember } from './api.ts';
import { Reading } from './reading.ts';
import { KEYWORDS, isIdentifier, textOfLiteral } from './tokens.ts';

export interface Completion {
  label: string;
  detail?: string;
  info?: string;
  /** What to write, where that is not the label. */
  apply?: string;
  type: 'property' | 'method' | 'text' | 'keyword';
}

/** Each option replaces the text from `from` to the cursor. The editor filters them. */
export interface Completions {
  from: number;
  options: Completion[];
}

export interface ModelNames {
  animations: readonly string[];
  bones: readonly string[];
}

export interface Help {
  from: number;
  to: number;
  signature: string;
  help: string;
}

const DEFINERS = ['ai.module', 'ai.behavior', 'ai.sensor'];
const LIBRARIES = ['ai', 'math', 'string', 'table'];

function helpOf({ help, isLater }: ApiMember): string {
  return isLater ? `Only in later plugin versions. ${help}` : help;
}

function shapeOf({ parameters, type }: ApiMember): string {
  if (!parameters) return type;
  return `(${parameters.join(', ')})${type === 'nil' ? '' : ` → ${type}`}`;
}

function optionOf(member: ApiMember): Completion {
  const type = member.parameters ? 'method' : 'property';
  return { label: member.name, detail: shapeOf(member), info: helpOf(member), type };
}

function memberCompletions(reading: Reading, mark: number, from: number): Completions | null {
  const owner = reading.pathAt(mark - 1);
  const isColon = reading.textAt(mark) === ':';
  if (owner === null || DEFINERS.includes(owner)) return null;
  if (owner === 'c.settings' && !isColon) {
    const settings = reading.declared('settings').filter(({ name }) => isIdentifier(name));
    return {
      from,
      options: settings.map(({ name, value }) => ({
        label: name,
        detail: value,
        type: 'property',
      })),
    };
  }
  const isMethod = ({ parameters }: ApiMember): boolean => !!parameters && takesColon(owner);
  const members = membersOf(owner);
  const fitting = members.filter((member) => isMethod(member) === isColon);
  // After "c.memory." there would be nothing, and the plugin takes a dot there too.
  return { from, options: (fitting.length > 0 || isColon ? fitting : members).map(optionOf) };
}

/** What the text argument that starts at a token can be. */
function textsFor(reading: Reading, index: number, known: ModelNames): Completion[] {
  const texts = (names: readonly string[]): Completion[] =>
    names.map((label) => ({ label, type: 'text' }));
  const opening = reading.openingsBefore(index).at(-1);
  const isBare = reading.tokens[index - 1]?.kind === 'name';
  if (!isBare && opening?.text === '{') {
    const key = reading.textAt(index - 1) === '=' ? reading.textAt(index - 2) : null;
    const table = reading.textAt(opening.index - 2).toLowerCase();
    if (key && table === 'memories') return texts(MEMORY_TYPES);
    return table === 'settings' && key?.endsWith('animation') ? texts(known.animations) : [];
  }
  if (!isBare && opening?.text !== '(') return [];
  const path = reading.pathAt(isBare ? index - 1 : (opening?.index ?? 0) - 1) ?? '';
  const dot = path.lastIndexOf('.');
  const [owner, method] = [path.slice(0, dot), path.slice(dot + 1)];
  const parameter = memberOf(owner, method)?.parameters?.[isBare ? 0 : (opening?.commas ?? 0)];
  if (owner === 'c.memory' && parameter === 'name')
    return reading.declared('memories').map(({ name, value }) => ({
      label: name,
      detail: value.replace(/['"]/g, ''),
      type: 'text',
    }));
  if (parameter === 'animation?' || (method === 'play_animation' && parameter))
    return texts(known.animations);
  return parameter === 'lantern_bone?' ? texts(known.bones) : [];
}

function escaped(text: string, quote: string): string {
  return text.replace(/[\\'"\n\r]/g, (char) => {
    if (char === '\n' || char === '\r') return char === '\n' ? '\\n' : '\\r';
    return char === '\\' || char === quote ? `\\${char}` : char;
  });
}

/** The definition, such as "ai.behavior", of which a field's name would stand at a token. */
function definitionAt(reading: Reading, index: number): { owner: string; brace: number } | null {
  const opening = reading.openingsBefore(index).at(-1);
  if (opening?.text !== '{' || !['{', ',', ';'].includes(reading.textAt(index - 1))) return null;
  const owner = reading.calleeOf(opening.index) ?? '';
  return DEFINERS.includes(owner) ? { owner, brace: opening.index } : null;
}

function fieldCompletions(reading: Reading, index: number): Completion[] | null {
  const definition = definitionAt(reading, index);
  if (!definition) return null;
  const isRetyped = reading.textAt(index + 1) === '=' && reading.textAt(index);
  const present = reading.entriesOf(definition.brace).map(({ name }) => name);
  return membersOf(definition.owner)
    .filter(({ name }) => !present.includes(name) || name === isRetyped)
    .map((member) => {
      const value = member.parameters ? `function(${member.parameters.join(', ')})` : '';
      return { ...optionOf(member), apply: `${member.name} = ${value}` };
    });
}

function wordCompletions(): Completion[] {
  return [
    ...LIBRARIES.map((label): Completion => ({ label, type: 'property' })),
    ...KEYWORDS.map((label): Completion => ({ label, type: 'keyword' })),
  ];
}

function completionsIn(reading: Reading, offset: number, known: ModelNames): Completions | null {
  const last = reading.tokens.findLastIndex(({ from }) => from < offset);
  const token = reading.tokens[last];
  if (token?.kind === 'string' && (offset < token.to || (offset === token.to && token.isOpen))) {
    const quote = token.text.charAt(0);
    const options = (quote === '[' ? [] : textsFor(reading, last, known)).map((option) => {
      const apply = escaped(option.label, quote);
      return apply === option.label ? option : { ...option, apply };
    });
    return { from: token.from + 1, options };
  }
  const isInWord = !!token && offset <= token.to && ['name', 'keyword'].includes(token.kind);
  const [index, from] = isInWord ? [last, token.from] : [last + 1, offset];
  if (['.', ':'].includes(reading.textAt(index - 1)))
    return memberCompletions(reading, index - 1, from);
  const fields = fieldCompletions(reading, index);
  if (fields) {
    const hasValue = isInWord && reading.textAt(index + 1) === '=';
    return { from, options: hasValue ? fields.map(({ apply, ...option }) => option) : fields };
  }
  const isNaming = ['local', 'function', 'for'].includes(reading.textAt(index - 1));
  return isInWord && !isNaming ? { from, options: wordCompletions() } : null;
}

/** Null where there is nothing to offer. */
export function completionsAt(text: string, offset: number, known: ModelNames): Completions | null {
  const reading = new Reading(text);
  const isInComment = reading.comments.some(({ from, to }) => from < offset && offset <= to);
  const found = isInComment ? null : completionsIn(reading, offset, known);
  return found && found.options.length > 0 ? found : null;
}

function describe(reading: Reading, index: number): Pick<Help, 'signature' | 'help'> | null {
  const name = reading.textAt(index);
  if (reading.tokens[index]?.kind === 'string') {
    const memory = reading.declared('memories').find((one) => one.name === textOfLiteral(name));
    const signature = `${memory?.name}: ${memory?.value.replace(/['"]/g, '')}`;
    return memory ? { signature, help: 'A memory of this module. Each pet has its own.' } : null;
  }
  const isMember = ['.', ':'].includes(reading.textAt(index - 1));
  const owner = isMember ? reading.pathAt(index - 2) : definitionAt(reading, index)?.owner;
  if (owner === 'c.settings') {
    const setting = reading.declared('settings').find((one) => one.name === name);
    const help = 'A setting of this module, with its default. A species file can change it.';
    return setting ? { signature: `c.settings.${name} = ${setting.value}`, help } : null;
  }
  const member = memberOf(owner ?? '', name);
  if (!owner || !member) return null;
  const prefix = isMember ? owner + (member.parameters && takesColon(owner) ? ':' : '.') : '';
  const signature = prefix + name + (member.parameters ? '' : ': ') + shapeOf(member);
  return { signature, help: helpOf(member) };
}

/** For the name under the pointer. */
export function helpAt(text: string, offset: number): Help | null {
  const reading = new Reading(text);
  const index = reading.tokens.findIndex(
    ({ kind, from, to }) =>
      (kind === 'name' || kind === 'string') && from <= offset && offset <= to,
  );
  const token = reading.tokens[index];
  const found = token && describe(reading, index);
  return found ? { from: token.from, to: token.to, ...found } : null;
}

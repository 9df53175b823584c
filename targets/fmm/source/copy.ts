import type { Expression, Node, StringLiteral } from 'luaparse';
import { EditError } from '../../../engine/errors.ts';
import { ID_PREFIX, moduleNameOf, type ModuleSource } from '../simulation/module.ts';
import { parseLua, rangeOf } from './parse.ts';
import { Script, fieldOf } from './script.ts';
import { isIdentifier, textOfLiteral } from './tokens.ts';

const LONGEST_NAME = 100;

/** Why a new module cannot have this name, or null. */
export function moduleNameFault(name: string, taken: readonly string[]): string | null {
  if (name === '') return 'Give the module a name.';
  if (!/^[a-z0-9._-]+$/.test(name))
    return 'A module’s name may have only small letters, digits and . _ - in it.';
  if (name.endsWith('.lua')) return 'Leave .lua off the name: it is added for you.';
  if (name.startsWith('.')) return 'A name that starts with a dot would hide the file.';
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/.test(name))
    return `Windows does not allow a file called ${name}.lua. Choose another name.`;
  if (name.length > LONGEST_NAME) return `Keep the name to ${LONGEST_NAME} characters.`;
  return taken.some((other) => moduleNameOf(other) === name)
    ? `There is already a module called ${name}. Choose another name.`
    : null;
}

function requireName(name: string, taken: readonly string[]): void {
  const fault = moduleNameFault(name, taken);
  if (fault) throw new EditError(fault);
}

function asKey(name: string): string {
  return isIdentifier(name) ? name : `['${name}']`;
}

/** Works out what to write in place of each literal and key that names something of a module's own. */
class Renamer {
  readonly edits = new Map<Node, string>();
  /** Old and new, without the plugin's namespace. */
  private readonly memories = new Map<string, string>();

  constructor(
    private readonly script: Script,
    private readonly oldName: string,
    private readonly newName: string,
  ) {
    const module = script.definitions.findLast(({ kind }) => kind === 'module');
    for (const definition of script.definitions)
      for (const id of script.originsOf(fieldOf(definition, 'id'))) {
        const own = (old: string): string =>
          definition === module ? newName : this.renamed(old.replace(/^.*[:/]/, ''));
        this.rename(id, (old) => ID_PREFIX + own(old));
      }
    if (module) this.renameDeclarations(fieldOf(module, 'memories'));
    this.renameUses();
  }

  private hasOldName(name: string): boolean {
    return name.startsWith(this.oldName) && !/[a-z\d]/.test(name.charAt(this.oldName.length));
  }

  private renamed(name: string): string {
    return this.newName + (this.hasOldName(name) ? name.slice(this.oldName.length) : `_${name}`);
  }

  private renameDeclarations(memories: Expression | undefined): void {
    const { script } = this;
    for (const { name, key } of script.fieldsOf(memories)) {
      const old = name?.replace(/^fmm:/, '');
      let renamed = this.renamed(old?.replace(':', '_') ?? '');
      // Both drift_to and to would become slow_to.
      while ([...this.memories.values()].includes(renamed)) renamed += '_2';
      if (old) this.memories.set(old, renamed);
      const isBare = key.type === 'Identifier' && !script.scopes.variables.has(key);
      if (isBare) this.edits.set(key, asKey(renamed));
      else this.rename(key, () => renamed);
    }
  }

  private renameUses(): void {
    const { script, memories } = this;
    const renamed = (old: string): string | undefined => memories.get(old.replace(/^fmm:/, ''));
    for (const { path, values } of script.calls)
      if (path?.startsWith('c.memory.'))
        for (const origin of script.originsOf(values[0])) this.rename(origin, renamed);
    // A name such as drift_to means the memory wherever it stands, as in a list to loop over.
    for (const node of script.scopes.nodes) {
      if (node.type === 'StringLiteral' && textOfLiteral(node.raw)?.startsWith(`${this.oldName}_`))
        this.rename(node, renamed);
      const call = script.callAt(node);
      const isOnMemory =
        call?.callee.type === 'MemberExpression' &&
        call.callee.base.type === 'MemberExpression' &&
        call.callee.base.identifier.name === 'memory';
      if (isOnMemory && call.values[0]) this.rename(call.values[0], renamed);
    }
  }

  /** `renamed` gives undefined for a name that is not this module's. */
  private rename(expression: Expression, renamed: (old: string) => string | undefined): void {
    const parts = this.script.partsOf(expression);
    const whole = this.script.textOf(expression);
    const wanted = whole === null ? null : renamed(whole);
    if (wanted === undefined) return;
    if (wanted !== null && parts.length === 1 && parts[0]) return this.write(parts[0], wanted);
    // A name that is put together, as in NAME .. '_to', changes where it holds the module's.
    for (const part of parts) {
      const [, prefix = '', rest = ''] =
        /^(fmm:(?:pet\/)?)?([^]*)$/.exec((part && textOfLiteral(part.raw)) ?? '') ?? [];
      if (part && this.hasOldName(rest)) return this.write(part, prefix + this.renamed(rest));
    }
    if (wanted !== null && expression.type === 'BinaryExpression')
      this.edits.set(expression, `'${wanted}'`);
  }

  private write(literal: StringLiteral, text: string): void {
    const quote = literal.raw.startsWith('"') ? '"' : "'";
    if (!this.edits.has(literal)) this.edits.set(literal, quote + text + quote);
  }
}

function applyEdits(text: string, edits: ReadonlyMap<Node, string>): string {
  let [edited, done] = ['', 0];
  for (const [node, by] of [...edits].sort(
    ([one], [other]) => rangeOf(one)[0] - rangeOf(other)[0],
  )) {
    const [from, to] = rangeOf(node);
    if (from < done) continue;
    edited += text.slice(done, from) + by;
    done = to;
  }
  return edited + text.slice(done);
}

function withoutStandInLabel(text: string): string {
  return text.replace(/^(?:--.*\n)+/, (comment) =>
    comment.replace(/^--.*stand-in.*\n(?:--\s*\n)?/gim, ''),
  );
}

/** A module under a new name, with its own id, memories, behaviors and sensors, so that both can run. */
export function copyModule(source: ModuleSource, newName: string): ModuleSource {
  requireName(newName, [source.name]);
  const { chunk } = parseLua(source.text);
  if (!chunk)
    throw new EditError(`${source.name} does not compile. Mend it first, and then copy it.`);
  const { edits } = new Renamer(new Script(chunk), moduleNameOf(source.name), newName);
  const text = applyEdits(source.text, edits);
  return { name: `${newName}.lua`, text: source.isStandIn ? withoutStandInLabel(text) : text };
}

export function blankModule(name: string): ModuleSource {
  requireName(name, []);
  const [goal, resting] = [`${name}_goal`, `${name}_resting`];
  const text = `-- Now and then, goes to a spot near its owner or home.
return ai.module {
    id = '${ID_PREFIX}${name}', revision = 1,
    -- A species file can change these.
    settings = { radius = 4, speed = 0.1, trip_ticks = 100, rest_ticks = 200 },
    memories = { ${asKey(goal)} = 'position', ${asKey(resting)} = 'boolean' },
    behaviors = {
        ai.behavior {
            -- The lower priority goes first: following is 10, and roaming is 20.
            id = '${ID_PREFIX}${name}', priority = 16, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            -- Both questions have to return true or false, never nil.
            can_start = function(c)
                return not c.pet.staying and not c.memory:contains('${resting}')
            end,
            can_continue = function(c)
                local goal = c.memory:get('${goal}')
                return goal ~= nil and not c.pet.staying and c.pet:distance_to(goal) > 1
            end,
            start = function(c)
                local anchor = c.pet.anchor
                local goal = anchor and c.pet:rest_point(anchor, c.settings.radius)
                -- The memory runs out after trip_ticks, which ends a trip that gets nowhere.
                if goal then c.memory:set('${goal}', goal, c.settings.trip_ticks) end
            end,
            tick = function(c)
                c.pet:steer_to(c.memory:get('${goal}'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('${goal}')
                c.memory:set('${resting}', true, c.settings.rest_ticks)
            end
        }
    }
}
`;
  return { name: `${name}.lua`, text };
}

import { luaComment, luaKey } from '../../formats/lua/quote.ts';
import {
  indented,
  localTable,
  luaFields,
  operandValue,
  stepLines,
  type LuaStep,
  type LuaValue,
} from '../../formats/lua/table.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { actionsById, type Action, type Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import {
  unhandledStep,
  type ClipStep,
  type Operand,
  type Step,
} from '../../runtime/controller/steps.ts';

const EXPLANATION = [
  '-- An action leads from one state to another, and plays one of its scripts, chosen at random.',
  '-- Where a step takes a count, a percentage or an action, { low, high } is a random whole number.',
  "--   clip    plays it with anim_play's options, up to the time `to` in it or for `seconds`",
  '--   stop    fades out a layer, or all of them',
  '--   call    plays the route to an action, then the action; `recall` repeats a `store`d script',
  '--   route   plays only the route to an action',
  '--   beside  plays an action on a layer, while this script goes on',
];

function clipFields({ clip, options, end, seconds, wait }: ClipStep): LuaStep {
  const given = { ...options, mask: options.mask?.length ? options.mask : undefined };
  const hasOptions = luaFields(given).length > 0;
  return { clip, options: hasOptions ? given : undefined, to: end, seconds, wait };
}

function timesValue(times: Operand): LuaValue | undefined {
  return times === 1 ? undefined : operandValue(times);
}

/** The `else` that belongs to the block at `index`. */
function elseAfter(steps: readonly Step[], index: number): readonly Step[] | undefined {
  let next = index + 1;
  while (steps[next]?.kind === 'comment') next++;
  const step = steps[next];
  return step?.kind === 'else' ? step.body : undefined;
}

class ActionWriter {
  constructor(
    private readonly names: Names,
    private readonly set: ClipSet,
  ) {}

  action({ id, from, to, interrupts, scripts }: Action): string[] {
    const { actions, states } = this.names;
    const [start, end] = [from, to].map((state) => states.nameOf(state) ?? `state ${state}`);
    const place = from === to ? `in ${start}` : `from ${start} to ${end}`;
    const bodies = scripts.flatMap(({ steps }) => {
      const lines = stepLines(this.items(steps));
      const [only = ''] = lines;
      const isShort = lines.length === 1 && only.endsWith('},') && !only.includes('--');
      return isShort ? [`{ ${only.slice(0, -1)} },`] : ['{', ...indented(lines), '},'];
    });
    return [
      luaComment(`${actions.nameOf(id) ?? `Action ${id}`}, ${place}`),
      `${luaKey(id)} = { from = ${from}, to = ${to},${interrupts ? ' interrupts = true,' : ''} scripts = {`,
      ...indented(bodies),
      '} },',
    ];
  }

  private items(steps: readonly Step[]): LuaStep[] {
    return steps.flatMap((step, index): LuaStep[] => {
      switch (step.kind) {
        case 'comment':
          return [{ comment: step.text }];
        case 'clip':
          return this.set.find(step.clip)
            ? [clipFields(step)]
            : [{ comment: `The model has no clip "${step.clip}".` }];
        case 'stop':
          return [{ stop: true, layer: step.layer, fade: step.fade }];
        case 'call': {
          const memory = step.memory === 'none' ? {} : { [step.memory]: true };
          const [call, times] = [operandValue(step.action), timesValue(step.times)];
          return [this.named({ call, times, ...memory }, step.action)];
        }
        case 'route':
          return [this.named({ route: operandValue(step.action) }, step.action)];
        case 'layer':
        case 'layerChoice': {
          const [beside, layer] = [operandValue(step.action), operandValue(step.layer)];
          return [this.named({ beside, times: timesValue(step.times), layer }, step.action)];
        }
        case 'loop':
          return [{ loop: operandValue(step.times), steps: this.items(step.body) }];
        case 'chance': {
          const [chance, other] = [operandValue(step.percent), elseAfter(steps, index)];
          return [{ chance, steps: this.items(step.body), otherwise: other && this.items(other) }];
        }
        case 'ask':
          return this.items(step.body);
        case 'verb':
          return step.verb === 'endPos' ? [{ finish: true }] : [];
        // `withPlainClips` has replaced these two.
        case 'blend':
        case 'crossfade':
        case 'else':
        case 'frame':
        case 'frames':
        case 'framesTo':
        case 'cue':
        case 'sound':
        case 'fudge':
        case 'resetFudger':
        case 'glue':
        case 'raw':
          return [];
        default:
          return unhandledStep(step);
      }
    });
  }

  private named(fields: LuaStep, action: Operand): LuaStep {
    const remark = typeof action === 'number' ? this.names.actions.nameOf(action) : undefined;
    return { ...fields, remark };
  }
}

/** What this leaves out or simplifies, `moduleNotes` reports. */
export function actionLines(controller: Controller, names: Names, set: ClipSet): string[] {
  const writer = new ActionWriter(names, set);
  const lines = [...actionsById(controller).values()].flatMap((action) => writer.action(action));
  return [...EXPLANATION, ...localTable('ACTIONS', lines)];
}

import type { Dice } from '../dice.ts';
import type { Mutation } from '../target.ts';
import { NUMBERS, ODD_WORDS, changeText, mutateText } from './text.ts';

const OTHER_TYPES = [null, true, false, 0, '', '1', [], {}, [[]], [null], { '': {} }];

function slotsIn(top: object) {
  const slots = [{ holder: top, key: 'value', value: Object.values(top)[0] }];
  for (const { value: holder } of slots)
    if (typeof holder === 'object' && holder !== null)
      for (const key of Object.keys(holder)) slots.push({ holder, key, value: holder[key] });
  return slots;
}

function changeValue(value: unknown, dice: Dice, words: readonly string[]): unknown {
  if (typeof value === 'number')
    return dice.oneIn(3) ? value + dice.pick([-1, 1]) : dice.pick(NUMBERS);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'string')
    return dice.oneIn(2) ? dice.pick([...words, ...ODD_WORDS]) : changeText(value, dice, words);
  if (Array.isArray(value))
    return dice.pick([[], value.toReversed(), value.slice(1), [...value, dice.pick(value)]]);
  const key = dice.pick(dice.oneIn(2) ? words : ODD_WORDS);
  return {
    ...(value as object),
    [key]: dice.pick([...OTHER_TYPES, ...Object.values(value ?? {})]),
  };
}

/** Most changes keep the JSON valid and a value's type as it was, so that they get past a schema. */
export function mutateJson(words: readonly string[]): Mutation {
  const asText = mutateText(words);
  return (bytes, dice) => {
    let top: { value: unknown };
    try {
      top = { value: JSON.parse(bytes.toString()) };
    } catch {
      return asText(bytes, dice);
    }
    const slots = slotsIn(top);
    if (dice.oneIn(12) || slots.length > 2000) return asText(bytes, dice);
    const { holder, key, value } = dice.pick(slots);
    const alike = slots.filter((slot) => typeof slot.value === typeof value);
    const changed = () => changeValue(value, dice, words);
    holder[key] = dice.pick([
      changed,
      changed,
      changed,
      changed,
      () => structuredClone(dice.pick(alike).value),
      () => dice.pick(OTHER_TYPES),
      () => undefined,
    ])();
    return Buffer.from(JSON.stringify(top.value) ?? '');
  };
}

import { mathFunctions } from './molang/functions.ts';
import { quoted } from './reading.ts';

/** These take no setting, and differ from an even move at its middle. */
const PLAIN_EASING = /^ease(In|Out)(Quad|Cubic|Quart|Quint|Sine|Expo|Circ)$/;

const FUNCTIONS = mathFunctions(() => 0);

/** What is lost of an `easing`, which add-ons such as GeckoLib put on the key that a move ends at. */
export function describeIgnoredEasing(easing: string): string {
  const [, way, curve] = PLAIN_EASING.exec(easing) ?? [];
  const shown = FUNCTIONS.get(`math.ease_${way}_${curve}`.toLowerCase())?.(0, 1, 0.5);
  const example =
    shown === undefined
      ? ''
      : ` Halfway to that key, it plays 0.5 of the move where Blockbench shows ${Number(shown.toFixed(2))}.`;
  return `the pet plugin ignores the easing ${quoted(easing)}, and so does Segue.${example} In Blockbench, use smooth or bezier keys in place of easings.`;
}

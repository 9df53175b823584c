const LONG_RANGE = 2 ** 63;

/** As luaj prints: a whole number as a Java `long`, any other as a Java `float`. */
export function numberText(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (Number.isInteger(value) && Math.abs(value) <= LONG_RANGE) return String(toLong(value));
  return (value < 0 ? '-' : '') + floatText(Math.fround(Math.abs(value)));
}

function floatText(value: number): string {
  if (value === Infinity) return 'Infinity';
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const shortest = Number(value.toPrecision(digits));
  if (value === 0 || (value >= 1e-3 && value < 1e7)) {
    return Number.isInteger(shortest) ? `${shortest}.0` : String(shortest);
  }
  return shortest.toExponential(Math.max(1, digits - 1)).replace(/e\+?/, 'E');
}

/** Java's cast: toward zero, stopping at the ends of the range, and 0 for NaN. */
export function toLong(value: number): bigint {
  if (value >= LONG_RANGE) return 2n ** 63n - 1n;
  return BigInt(Math.max(Math.trunc(value) || 0, -LONG_RANGE));
}

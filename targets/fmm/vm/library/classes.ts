const CLASSES = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  g: /[!-~]/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[\t-\r ]/,
  u: /[A-Z]/,
  w: /[A-Za-z\d]/,
  x: /[A-Fa-f\d]/,
  z: /\0/,
};

/** By the class's letter, then by byte. A capital is the complement. */
const MEMBERS: (boolean[] | undefined)[] = [];
for (const [letter, pattern] of Object.entries(CLASSES)) {
  const members = Array.from({ length: 256 }, (_, byte) => pattern.test(String.fromCharCode(byte)));
  MEMBERS[letter.charCodeAt(0)] = members;
  MEMBERS[letter.toUpperCase().charCodeAt(0)] = members.map((member) => !member);
}

/** Whether `%` and then `letter` matches the byte. Anything but a class's letter stands for itself. */
export function inClass(byte: number, letter: number): boolean {
  return MEMBERS[letter]?.[byte] ?? byte === letter;
}

export function code(character: string): number {
  return character.charCodeAt(0);
}

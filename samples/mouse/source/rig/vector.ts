/** +x is the mouse's left, +y is down, and it faces -z. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** In degrees. Positive tilt lifts the nose; positive turn and roll go to the mouse's right. */
export interface Orientation {
  tilt: number;
  turn: number;
  roll: number;
}

export function leftUpAhead(left: number, up: number, ahead: number): Vector {
  return { x: left, y: -up, z: -ahead };
}

export function add(a: Vector, b: Vector): Vector {
  return { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z };
}

export function scale(vector: Vector, factor: number): Vector {
  return { x: vector.x * factor, y: vector.y * factor, z: vector.z * factor };
}

export function subtract(a: Vector, b: Vector): Vector {
  return add(a, scale(b, -1));
}

export function mix(from: Vector, to: Vector, amount: number): Vector {
  return add(from, scale(subtract(to, from), amount));
}

function spin(a: number, b: number, degrees: number): [number, number] {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [cos * a - sin * b, sin * a + cos * b];
}

/** The order and signs are the frame format's, so the same angles can be stored on a ball. */
export function rotate(vector: Vector, { tilt, turn, roll }: Orientation): Vector {
  const [turnedZ, turnedX] = spin(vector.z, vector.x, turn);
  const [x, rolledY] = spin(turnedX, vector.y, -roll);
  const [y, z] = spin(rolledY, turnedZ, -tilt);
  return { x, y, z };
}

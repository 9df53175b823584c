/** Something in the behavior graph that can be selected. */
export type BehaviorPart = Readonly<
  | { kind: 'brain' }
  | { kind: 'any' }
  | { kind: 'node'; name: string }
  | { kind: 'transition'; index: number }
  | { kind: 'module'; name: string }
>;

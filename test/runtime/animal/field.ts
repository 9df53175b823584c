import { Animal } from '../../../runtime/animal/animal.ts';
import type { AnimalConfig } from '../../../runtime/animal/config.ts';
import type { Observation, Resource } from '../../../runtime/animal/inputs.ts';
import type { Needs, StepAnswer, Vector } from '../../../runtime/animal/model.ts';

export const STILL: Observation = {
  dt: 0.1,
  position: [0, 0, 0],
  velocity: [0, 0, 0],
  alive: true,
};

/** An animal whose needs hold still and that does not wander, unless a test says otherwise. */
export function animalWith(config: Partial<AnimalConfig> = {}, needs: Partial<Needs> = {}): Animal {
  const animal = new Animal({
    hungerRate: 0,
    thirstRate: 0,
    fatigueRate: 0,
    wanderRadius: 0,
    ...config,
  });
  animal.setNeeds(needs);
  return animal;
}

export function step(animal: Animal, observed: Partial<Observation> = {}): StepAnswer {
  return animal.step({ ...STILL, ...observed });
}

export function steps(
  animal: Animal,
  times: number,
  observed: Partial<Observation> = {},
): StepAnswer[] {
  return Array.from({ length: times }, () => step(animal, observed));
}

export function at(x: number, id = 'other'): { id: string; position: Vector; lineClear: boolean } {
  return { id, position: [x, 0, 0], lineClear: true };
}

export function resource(kind: Resource['kind'], x = 0, id: string = kind): Resource {
  return { id, kind, position: [x, 0, 0], accessible: true };
}

export function confirm(animal: Animal, { action }: StepAnswer): void {
  if (action) animal.resolve({ token: action.token, success: true });
}

/** Plays the game's part: applies each velocity and confirms each action. */
export function roam(
  animal: Animal,
  times: number,
  world: (tick: number) => Partial<Observation> = () => ({}),
): (StepAnswer & { position: Vector })[] {
  let { position, velocity } = STILL;
  return Array.from({ length: times }, (_, tick) => {
    const answer = step(animal, { ...world(tick), position, velocity });
    confirm(animal, answer);
    velocity = answer.velocity;
    const moved = (axis: 0 | 1 | 2): number => position[axis] + velocity[axis] * STILL.dt;
    position = [moved(0), moved(1), moved(2)];
    return { ...answer, position };
  });
}

export function modesOf(answers: readonly StepAnswer[]): string[] {
  return answers.map(({ mode }) => mode).filter((mode, index, all) => mode !== all[index - 1]);
}

export function topSpeed(answers: readonly StepAnswer[]): number {
  return Math.max(...answers.map(({ velocity }) => Math.hypot(...velocity)));
}

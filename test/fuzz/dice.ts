import { drawBetween, seededRandom, type Random } from '../../runtime/common/random.ts';

/** The draws of one case, which follow from the run's seed and the case's number alone. */
export class Dice {
  private readonly random: Random;

  constructor(seed: number, index: number) {
    this.random = seededRandom(Math.imul(seed, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b));
  }

  below(limit: number): number {
    return drawBetween(this.random, 0, Math.max(0, limit - 1));
  }

  oneIn(cases: number): boolean {
    return this.below(cases) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}

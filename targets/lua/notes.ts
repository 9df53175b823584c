import { getOrCreate } from '../../runtime/common/collections.ts';
import { listOf } from '../../runtime/common/prose.ts';

/** Sentences about an export. What holds in several places is said once, and names them all. */
export class Notes {
  private readonly placesByText = new Map<string, Set<string>>();

  /** With a place, `text` goes on from "In <place>, ". */
  add(text: string, place?: string): void {
    const places = getOrCreate(this.placesByText, text, () => new Set<string>());
    if (place !== undefined) places.add(place);
  }

  get sentences(): string[] {
    return [...this.placesByText].map(([text, places]) =>
      places.size === 0 ? text : `In ${listOf([...places], Infinity)}, ${text}`,
    );
  }
}

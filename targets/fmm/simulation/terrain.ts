import { inside } from '../../../runtime/behavior/flat-world.ts';
import { type Places, type SandboxWorld } from '../../../engine/sandbox/world.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import type { Species } from './species.ts';
import type { Spot } from './values.ts';

/** The top of the ground, and of the pond. */
export const GROUND = 64;
export const POND_DEPTH = 4;
export const LEAVES_TOP = GROUND + 4;

/** How far the things that cover ground reach, in blocks. */
export const RADII = { water: 3, leaves: 1.5, crop: 1.5 };

function blockCentre(value: number): number {
  return Math.floor(value) + 0.5;
}

/** The sandbox as a pet sees it: flat ground, with the map's x and y as x and z. */
export class Terrain {
  constructor(
    private readonly world: SandboxWorld,
    private readonly species: Species,
  ) {}

  spotOf(thing: keyof Places): Spot | null {
    const place = this.world.places[thing];
    return place && { x: place[0], y: GROUND, z: place[1] };
  }

  isOver(thing: keyof typeof RADII, { x, z }: Spot, margin = 0): boolean {
    const place = this.world.places[thing];
    return place !== null && Math.hypot(x - place[0], z - place[1]) <= RADII[thing] + margin;
  }

  isInWater(spot: Spot): boolean {
    return spot.y <= GROUND && this.isOver('water', spot);
  }

  /** The top of what is under a spot. Water counts as ground, except to a swimmer. */
  topBelow(spot: Spot): number {
    if (spot.y >= LEAVES_TOP && this.isOver('leaves', spot)) return LEAVES_TOP;
    return this.species.locomotion === 'AQUATIC' && this.isOver('water', spot)
      ? GROUND - POND_DEPTH
      : GROUND;
  }

  groundBelow(spot: Spot, depth: number): number {
    const top = this.topBelow(spot);
    return top >= spot.y - depth && top <= spot.y + 1 ? top : spot.y - depth;
  }

  hoverPoint(centre: Spot, radius: number): Spot {
    const { hoverHeight, hoverVariance } = this.species;
    const [x, z] = this.around(centre, radius * this.world.random());
    const ground = this.groundBelow({ x, y: centre.y, z }, 12);
    const y = ground + hoverHeight + (this.world.random() * 2 - 1) * hoverVariance;
    return { x, z, y: Math.max(y, ground + 0.5, centre.y - 3) };
  }

  groundPoint(centre: Spot, radius: number): Spot | null {
    if (centre.y - GROUND > 5 || GROUND - centre.y > 4) return null;
    return this.search(centre, radius, 4, (spot) => !this.isOver('water', spot));
  }

  waterPoint(centre: Spot, radius: number, least: number, most: number): Spot | null {
    const spot =
      least > POND_DEPTH
        ? null
        : this.search(centre, radius, 6, (found) => this.isOver('water', found));
    const deepest = Math.min(Math.max(least, most), POND_DEPTH);
    return spot && { ...spot, y: GROUND - least - this.world.random() * (deepest - least) };
  }

  restPoint(centre: Spot, radius: number): Spot | null {
    const { locomotion } = this.species;
    if (locomotion === 'FLYING') return this.hoverPoint(centre, radius);
    const dry = locomotion === 'AQUATIC' ? null : this.groundPoint(centre, radius);
    if (dry || (locomotion !== 'AQUATIC' && locomotion !== 'AMPHIBIOUS')) return dry;
    const wet = this.waterPoint(centre, radius, 0.5, 2);
    return wet && this.isInWater(centre) ? { ...wet, y: centre.y } : wet;
  }

  /** Above the nearest leaves below a spot, or else above the ground under it. */
  perchNear(spot: Spot, height: number, radius: number): Spot {
    const tree = this.spotOf('leaves');
    if (!tree || spot.y < LEAVES_TOP - 3 || !this.isOver('leaves', spot, radius))
      return { ...spot, y: GROUND + height };
    const share = Math.min(1, RADII.leaves / Math.hypot(spot.x - tree.x, spot.z - tree.z));
    return {
      x: tree.x + (spot.x - tree.x) * share * 0.9,
      y: LEAVES_TOP + height,
      z: tree.z + (spot.z - tree.z) * share * 0.9,
    };
  }

  /** The corner of the fire's block. */
  campfire(): Spot | null {
    const fire = this.spotOf('campfire');
    return fire && { x: Math.floor(fire.x), y: GROUND, z: Math.floor(fire.z) };
  }

  private around({ x, z }: Spot, distance: number): Point {
    const angle = this.world.random() * 2 * Math.PI;
    return inside(
      [x + Math.cos(angle) * distance, z + Math.sin(angle) * distance],
      this.world.bounds,
    );
  }

  private search(
    centre: Spot,
    radius: number,
    tries: number,
    fits: (spot: Spot) => boolean,
  ): Spot | null {
    for (let left = tries; left > 0; left--) {
      const [x, z] = this.around(centre, radius * Math.sqrt(this.world.random()));
      const [insideX, insideZ] = inside([blockCentre(x), blockCentre(z)], this.world.bounds);
      const spot = { x: insideX, y: GROUND, z: insideZ };
      if (fits(spot)) return spot;
    }
    return null;
  }
}

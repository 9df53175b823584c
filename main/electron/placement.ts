import type { Rectangle } from 'electron';
import { z } from 'zod';

export const SMALLEST = { width: 1024, height: 640 };
const FIRST = { width: 1440, height: 900 };

const placementSchema = z.object({
  /** When neither maximized nor full screen. */
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  isMaximized: z.boolean(),
});

export type Placement = z.infer<typeof placementSchema>;

function parse(saved = ''): Placement | null {
  try {
    return placementSchema.parse(JSON.parse(saved));
  } catch {
    return null;
  }
}

function overlap(one: Rectangle, other: Rectangle): number {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** Where a stretch of `size` starts inside one of `room`. Too long a one keeps its start in view. */
function fit(wanted: number | undefined, size: number, start: number, room: number): number {
  const centred = start + Math.round((room - size) / 2);
  return Math.max(start, Math.min(wanted ?? centred, start + room - size));
}

/**
 * Where the window opens: as it was saved, but wholly on the screen that holds most of it.
 * If no screen holds any, it is centred on the primary one. Screens are given by their work areas.
 */
export function placementFrom(
  saved: string | undefined,
  primary: Rectangle,
  screens: readonly Rectangle[],
): Placement {
  const { bounds, isMaximized = false } = parse(saved) ?? {};
  const [home] = bounds
    ? screens
        .filter((area) => overlap(area, bounds) > 0)
        .sort((one, other) => overlap(other, bounds) - overlap(one, bounds))
    : [];
  const area = home ?? primary;
  const place = home && bounds;
  const width = Math.max(SMALLEST.width, Math.min((bounds ?? FIRST).width, area.width));
  const height = Math.max(SMALLEST.height, Math.min((bounds ?? FIRST).height, area.height));
  const x = fit(place?.x, width, area.x, area.width);
  const y = fit(place?.y, height, area.y, area.height);
  return { bounds: { x, y, width, height }, isMaximized };
}

import {
  CloudRain,
  Droplet,
  Flame,
  Hand,
  House,
  Moon,
  Rabbit,
  Skull,
  Sprout,
  TreeDeciduous,
  User,
  Users,
  Wheat,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import {
  ARENA,
  FIRST_PLACES,
  type Bounds,
  type SandboxThing,
} from '../../../engine/sandbox/world.ts';
import { inside } from '../../../runtime/behavior/flat-world.ts';
import { DANGER_DISTANCE, THINGS, type Point } from '../../../runtime/behavior/world.ts';
import { usePlayback } from '../../scope/playback.ts';
import { asReel, changeWorld, useSnapshot } from '../../scope/run.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { Company } from './Company.tsx';
import { Piece, rounded } from './Piece.tsx';
import './run.css';

const ICONS: Record<SandboxThing, LucideIcon> = {
  owner: User,
  threat: Skull,
  prey: Rabbit,
  food: Wheat,
  water: Droplet,
  herd: Users,
  home: House,
  campfire: Flame,
  leaves: TreeDeciduous,
  crop: Sprout,
};

/** What the user can put in the sandbox, and switch. */
export interface Kit {
  /** Left out where the buttons need the whole bar. */
  title?: string;
  /** How far each thing reaches. By default only the threat has a ring, at the brain's own range. */
  rings?: Partial<Record<SandboxThing, number>>;
  things: readonly SandboxThing[];
  switches: readonly (readonly [name: string, icon: LucideIcon, label: string])[];
}

export const WEATHER = [
  ['night', Moon, 'Night'],
  ['rain', CloudRain, 'Rain'],
] as const;

export const GRAPH_KIT: Kit = {
  title: 'Sandbox',
  things: THINGS,
  switches: [['pickedUp', Hand, 'Pick up'], ...WEATHER],
};
const MARGIN = 1.4;
/** So that two things that are added one after the other do not land on one spot. */
const SIDESTEPS: Partial<Record<SandboxThing, number>> = { leaves: -3, crop: 3 };

/** The whole sandbox, and the creature too if its clips have carried it past the edge. */
function viewBoxWith([x, y]: Point, bounds: Bounds, margin: number): string {
  const [left, top] = [Math.min(-bounds.x, x) - margin, Math.min(-bounds.y, y) - margin];
  const [right, bottom] = [Math.max(bounds.x, x) + margin, Math.max(bounds.y, y) + margin];
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

function Others({ size }: { size: number }): ReactElement {
  const { performance, tick } = usePlayback();
  return (
    <g className="other-creatures">
      {asReel(performance)?.others.map(({ index, kind, snapshots }) => {
        const [x, y] = snapshots[tick]?.creature ?? [];
        return (
          <circle
            key={index}
            className={kind > 0 ? 'is-guest' : undefined}
            cx={x}
            cy={y}
            r={0.4 * size}
          />
        );
      })}
    </g>
  );
}

export function SandboxPanel({ kit }: { kit: Kit }): ReactElement {
  const snapshot = useSnapshot((now) => now);
  const bounds = usePlayback(({ performance }) => asReel(performance)?.bounds) ?? ARENA;
  // Pieces keep their size on the screen in a larger world.
  const size = Math.max(1, bounds.y / 12);
  const { title, things, switches } = kit;
  const rings = kit.rings ?? { threat: snapshot?.dangerRange ?? DANGER_DISTANCE };
  const { places = FIRST_PLACES, values = {}, creature = [0, 0], heading = 0 } = snapshot ?? {};
  const nearCreature = (thing: SandboxThing): Point =>
    rounded(
      inside(
        [
          creature[0] - Math.sign(creature[0] || 1) * 3.5,
          creature[1] * 0.8 + (SIDESTEPS[thing] ?? 0),
        ],
        bounds,
      ),
    );
  return (
    <section className="panel" aria-label="Sandbox">
      <div className="panel-bar sandbox-bar">
        {title && <h2 className="grow">{title}</h2>}
        {/* A herd is made of creatures. Only an older scenario has one as a thing. */}
        {things
          .filter((thing) => thing !== 'herd' || places.herd)
          .map((thing) => (
            <IconButton
              key={thing}
              icon={ICONS[thing]}
              label={`${places[thing] ? 'Remove' : 'Add'} ${thing}`}
              aria-pressed={places[thing] !== null}
              onClick={() =>
                changeWorld(
                  thing,
                  places[thing] ? null : (FIRST_PLACES[thing] ?? nearCreature(thing)),
                )
              }
            />
          ))}
        <Company />
        <span className="bar-divider" />
        {switches.map(([name, icon, label]) => (
          <IconButton
            key={name}
            icon={icon}
            label={label}
            aria-pressed={values[name] === true}
            onClick={() => changeWorld(name, !values[name])}
          />
        ))}
      </div>
      <svg
        className="sandbox"
        role="group"
        aria-label="The world from above"
        viewBox={viewBoxWith(creature, bounds, MARGIN * size)}
      >
        <rect
          className={`ground${values.night ? ' is-night' : ''}`}
          x={-bounds.x - 1}
          y={-bounds.y - 1}
          width={2 * bounds.x + 2}
          height={2 * bounds.y + 2}
          rx={0.8}
        />
        <text className="weather" x={-bounds.x} y={bounds.y + 0.2}>
          {switches
            .flatMap(([name]) => (values[name] && name !== 'pickedUp' ? [name] : []))
            .join(', ')}
        </text>
        {things.map((thing) => {
          const [Icon, position] = [ICONS[thing], places[thing]];
          return (
            position && (
              <Piece key={thing} name={thing} position={position} bounds={bounds}>
                {rings[thing] !== undefined && <circle className="reach-ring" r={rings[thing]} />}
                <circle r={1.2 * size} />
                <g transform={`scale(${size}) translate(-0.75 -0.75) scale(0.0625)`}>
                  <Icon />
                </g>
              </Piece>
            )
          );
        })}
        <Others size={size} />
        <Piece name="creature" position={creature} bounds={bounds}>
          <path
            d="M1.3 0 L-0.8 0.85 L-0.4 0 L-0.8 -0.85 Z"
            transform={`rotate(${(heading * 180) / Math.PI}) scale(${(values.pickedUp ? 1.4 : 1) * size})`}
          />
        </Piece>
      </svg>
    </section>
  );
}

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
  insideArena,
  type SandboxThing,
} from '../../../engine/sandbox/world.ts';
import { DANGER_DISTANCE, THINGS, type Point } from '../../../runtime/behavior/world.ts';
import { changeWorld, useSnapshot } from '../../scope/run.ts';
import { IconButton } from '../../ui/IconButton.tsx';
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

/** The whole sandbox, and the creature too if it has fled past the edge. */
function viewBoxWith([x, y]: Point): string {
  const [left, top] = [Math.min(-ARENA.x, x) - MARGIN, Math.min(-ARENA.y, y) - MARGIN];
  const [right, bottom] = [Math.max(ARENA.x, x) + MARGIN, Math.max(ARENA.y, y) + MARGIN];
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

export function SandboxPanel({ kit }: { kit: Kit }): ReactElement {
  const snapshot = useSnapshot((now) => now);
  const { title, things, switches } = kit;
  const rings = kit.rings ?? { threat: snapshot?.dangerRange ?? DANGER_DISTANCE };
  const { places = FIRST_PLACES, values = {}, creature = [0, 0], heading = 0 } = snapshot ?? {};
  const nearCreature = (): Point =>
    rounded(insideArena([creature[0] - Math.sign(creature[0] || 1) * 3.5, creature[1] * 0.8]));
  return (
    <section className="panel" aria-label="Sandbox">
      <div className="panel-bar sandbox-bar">
        {title && <h2 className="grow">{title}</h2>}
        {things.map((thing) => (
          <IconButton
            key={thing}
            icon={ICONS[thing]}
            label={`${places[thing] ? 'Remove' : 'Add'} ${thing}`}
            aria-pressed={places[thing] !== null}
            onClick={() =>
              changeWorld(thing, places[thing] ? null : (FIRST_PLACES[thing] ?? nearCreature()))
            }
          />
        ))}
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
        viewBox={viewBoxWith(creature)}
      >
        <rect
          className={`ground${values.night ? ' is-night' : ''}`}
          x={-ARENA.x - 1}
          y={-ARENA.y - 1}
          width={2 * ARENA.x + 2}
          height={2 * ARENA.y + 2}
          rx={0.8}
        />
        <text className="weather" x={-ARENA.x} y={ARENA.y + 0.2}>
          {switches
            .flatMap(([name]) => (values[name] && name !== 'pickedUp' ? [name] : []))
            .join(', ')}
        </text>
        {things.map((thing) => {
          const [Icon, position] = [ICONS[thing], places[thing]];
          return (
            position && (
              <Piece key={thing} name={thing} position={position}>
                {rings[thing] !== undefined && <circle className="reach-ring" r={rings[thing]} />}
                <circle r={1.2} />
                <g transform="translate(-0.75 -0.75) scale(0.0625)">
                  <Icon />
                </g>
              </Piece>
            )
          );
        })}
        <Piece name="creature" position={creature}>
          <path
            d="M1.3 0 L-0.8 0.85 L-0.4 0 L-0.8 -0.85 Z"
            transform={`rotate(${(heading * 180) / Math.PI}) scale(${values.pickedUp ? 1.4 : 1})`}
          />
        </Piece>
      </svg>
    </section>
  );
}

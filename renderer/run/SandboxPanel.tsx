import {
  CloudRain,
  Droplet,
  Hand,
  House,
  Moon,
  Rabbit,
  Skull,
  User,
  Users,
  Wheat,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { THINGS, type Thing } from '../../engine/behavior/model.ts';
import { ARENA, FIRST_PLACES } from '../../engine/behavior/world.ts';
import type { Point } from '../../engine/controller/document.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Piece, rounded } from './Piece.tsx';
import './run.css';
import { changeWorld, useSnapshot } from './run.ts';

const ICONS: Record<Thing, LucideIcon> = {
  owner: User,
  threat: Skull,
  prey: Rabbit,
  food: Wheat,
  water: Droplet,
  herd: Users,
  home: House,
};
const SWITCHES = [
  ['pickedUp', Hand, 'Pick up'],
  ['night', Moon, 'Night'],
  ['rain', CloudRain, 'Rain'],
] as const;
const MARGIN = 1.4;

export function SandboxPanel(): ReactElement {
  const snapshot = useSnapshot((now) => now);
  const { places = FIRST_PLACES, values = {}, creature = [0, 0], heading = 0 } = snapshot ?? {};
  const nearCreature = (): Point =>
    rounded([creature[0] - Math.sign(creature[0] || 1) * 3.5, creature[1] * 0.8]);
  return (
    <section className="panel" aria-label="Sandbox">
      <div className="panel-bar sandbox-bar">
        <h2 className="grow">Sandbox</h2>
        {THINGS.map((thing) => (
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
        {SWITCHES.map(([name, icon, label]) => (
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
        viewBox={`${-ARENA.x - MARGIN} ${-ARENA.y - MARGIN} ${2 * (ARENA.x + MARGIN)} ${2 * (ARENA.y + MARGIN)}`}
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
          {['night', 'rain'].filter((name) => values[name]).join(', ')}
        </text>
        {THINGS.map((thing) => {
          const [Icon, position] = [ICONS[thing], places[thing]];
          return (
            position && (
              <Piece key={thing} name={thing} position={position}>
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

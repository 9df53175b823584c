import type { ModuleSource } from './simulation/module.ts';

const TEXTS = import.meta.glob<string>('./stand-ins/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Segue's own versions of the modules that the plugin ships, written from their documented behavior. */
export const STAND_INS: readonly ModuleSource[] = Object.entries(TEXTS).map(([path, text]) => ({
  name: path.slice('./'.length),
  text,
  isStandIn: true,
}));

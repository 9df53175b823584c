/** A use of each command but `serve`, to be run in this order in an empty folder. `sample` finds a sample. */
export function everyCommand(sample: (path: string) => string): string[][] {
  const [mouse, pup, breed] = ['mouse/mouse.scp', 'pup/pup.glb', 'dormouse/Dormouse.cat'].map(
    sample,
  );
  const forager = sample('mouse/forager.segue.json');
  const hoglet = sample('hoglet/models/hoglet.bbmodel');
  return [
    ['samples'],
    ['inspect', pup],
    ['route', mouse, '--from', 'running', '--action', 'listen'],
    ['routes', mouse],
    ['trace', mouse, '--from', '7', '--push', '29'],
    ['check', mouse, breed, pup],
    ['convert', mouse, 'mouse.scp.txt'],
    ['history', 'mouse.scp.txt'],
    ['diff', mouse, 'mouse.scp.txt'],
    ['describe', mouse],
    ['find', mouse, 'listen'],
    ['names', 'export', mouse, '--out', 'mouse.names.yml'],
    ['convert', breed, 'breed.scp'],
    ['patch', 'make', mouse, breed, '--out', 'breed.patch.yml'],
    ['inject', breed, 'breed.scp', '--out', 'Mine.cat'],
    ['games', 'add', sample('')],
    ['simulate', forager, '--ticks', '100'],
    ['render', mouse, '--frame', '0', '--out', 'mouse.png'],
    ['pose', pup, '--clip', 'run', '--time', '0.1'],
    ['events', pup, '--clip', 'run', '--seconds', '1'],
    ['export', 'animal', forager, '--out', 'animal'],
    ['export', 'clips', pup, '--out', 'clips'],
    ['export', 'graph', forager, '--out', 'graph'],
    ['export', 'pet', hoglet, '--out', 'pet'],
    ['export', 'baked', pup, '--out', 'baked'],
    ['export', 'take', hoglet, '--ticks', '20', '--out', 'take'],
    ['export', 'web', pup, '--out', 'web'],
    ['export', 'godot', pup, '--out', 'godot'],
    ['build', 'baked/pup.glb'],
  ];
}

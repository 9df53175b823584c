import { count } from '../../runtime/common/prose.ts';
import { MODES, type Gltf } from './schema.ts';
import type { Refuse } from './validate.ts';

/** Sharing costs a file nothing, so vertices and pieces count for each node that shows them. Triangles count once for each mesh. */
const MOST_SHOWN = [
  ['vertex', 'vertices', 40_000_000],
  ['triangle', 'triangles', 40_000_000],
  ['piece', 'primitives, morph targets and joints', 1_000_000],
] as const;

/** In the order of `MOST_SHOWN`. */
function sizesOf({ meshes, accessors }: Gltf, mesh: number): [number, number, number] {
  let [vertices, triangles, pieces] = [0, 0, 0];
  for (const { attributes, indices, mode, targets } of meshes[mesh]?.primitives ?? []) {
    const own = accessors[attributes.POSITION ?? -1]?.count ?? 0;
    vertices += own;
    triangles += (accessors[indices ?? -1]?.count ?? own) / (mode === MODES.triangles ? 3 : 1);
    pieces += 1 + targets.length;
  }
  return [vertices, triangles, pieces];
}

/** The nodes of the scene that the file opens on. With no scene, all of them. */
export function shownNodes(gltf: Gltf): Set<number> {
  const shown = new Set(gltf.scenes[gltf.scene ?? 0]?.nodes ?? gltf.nodes.keys());
  for (const node of shown) for (const child of gltf.nodes[node]?.children ?? []) shown.add(child);
  return shown;
}

/** From the counts alone, before anything is decoded. */
export function checkSceneSize(gltf: Gltf, refuse: Refuse): void {
  const shown = shownNodes(gltf);
  const sizes = gltf.meshes.map((_, mesh) => sizesOf(gltf, mesh));
  let totals = [0, 0, 0];
  const counted = new Set<number>();
  gltf.nodes.forEach(({ mesh = -1, skin = -1 }, node) => {
    const [vertices = 0, triangles = 0, pieces = 0] = sizes[mesh] ?? [];
    const joints = gltf.skins[skin]?.joints.length ?? 0;
    // A node outside the scene is not drawn, but still gets its morph targets.
    const own = shown.has(node)
      ? [vertices, counted.has(mesh) ? 0 : triangles, pieces + joints]
      : [0, 0, pieces];
    if (shown.has(node)) counted.add(mesh);
    totals = totals.map((total, kind) => total + (own[kind] ?? 0));
    MOST_SHOWN.forEach(([one, many, most], kind) => {
      if ((totals[kind] ?? 0) > most)
        refuse(`nodes[${node}]`, `the scene passes the limit of ${count(most, one, many)}`);
    });
  });
}

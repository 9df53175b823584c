export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

export interface ModelNode {
  /** As the file spells it. It may be empty or repeated, so nothing binds by name. */
  name: string;
  /** -1 at the top. */
  parent: number;
  translation: Vec3;
  rotation: Quat;
  /** Of a Blockbench bone: its `rotation` in degrees, which turn it about X first and Z last. */
  angles?: Vec3;
  scale: Vec3;
  isJoint: boolean;
  morphs: Morph[];
  /** The outermost points of the surface that this node carries, in its own space. */
  probes: Vec3[];
}

export interface Morph {
  name: string;
  /** At rest. */
  weight: number;
  /** The farthest that it moves a vertex at weight 1, in model units. */
  reach: number;
}

export const TRACK_PATHS = ['translation', 'rotation', 'scale', 'weights'] as const;

export type TrackPath = (typeof TRACK_PATHS)[number];

export interface Track {
  node: number;
  path: TrackPath;
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** Ascending, and never empty. */
  times: Float32Array;
  /** A cubic key is its in-tangent, its value, then its out-tangent. */
  values: Float32Array;
  /** Of a Blockbench rotation: for each key, the three angles that it adds to its bone's. The pet plugin mixes these. */
  angles?: Float32Array;
}

export interface ClipEvent {
  readonly name: string;
  readonly time: number;
}

/** An animation, as the model file alone describes it. */
export interface Animation {
  name: string | null;
  seconds: number;
  tracks: Track[];
  loop: boolean | undefined;
  events: ClipEvent[];
  /** In radians from +Z towards +X: how far root motion turns the entity, evenly, over the whole of it. */
  turn?: number | undefined;
  /** It is one of the project's `madeClips`, and not in the model's file. */
  isMade?: true;
  /** It is one of the project's `closedLoops`, so its last keys are not the file's. */
  isClosed?: true;
  /** What the pet plugin reads of a Blockbench animation. Its `length` may be 0 where `seconds` is not. */
  blockbench?: {
    length: number;
    overrides: boolean;
    /** Its Molang reads a placeholder or the creature's age, which have other values on a pet. */
    hasStandIns?: boolean;
  };
}

/** All of a model that playing it needs. Plain data, so that it can go to a worker. */
export interface Skeleton {
  nodes: ModelNode[];
  /** Every node, each after its parent. */
  order: number[];
  animations: Animation[];
  /** Around the surface at rest, in model units. */
  bounds: { min: Vec3; max: Vec3 };
}

export interface Primitive {
  positions: Float32Array;
  normals: Float32Array | null;
  /** Texture coordinates, by the number of their set. */
  uvSets: (Float32Array | null)[];
  /** Red, green and blue. */
  colours: Float32Array | null;
  /** Four to a vertex: indexes into the skin's joints, and their weights. */
  joints: Uint16Array | null;
  weights: Float32Array | null;
  /** Triangles. */
  indices: Uint32Array;
  /** Differences from the rest shape, in the order of the node's morphs. */
  targets: { positions: Float32Array | null; normals: Float32Array | null }[];
  material: number | null;
}

/** A mesh where it hangs in the scene. */
export interface Part {
  node: number;
  skin: { joints: number[]; inverseBinds: Float32Array } | null;
  primitives: Primitive[];
}

export interface TextureUse {
  image: number;
  isNearest: boolean;
  wraps: [s: Wrap, t: Wrap];
  /** Which of a primitive's `uvSets` it is read by. */
  uvSet: number;
  /** Those coordinates are scaled, then turned by so many radians, then moved. */
  uvTransform: {
    scale: [u: number, v: number];
    rotation: number;
    offset: [u: number, v: number];
  } | null;
}

export type Wrap = 'repeat' | 'clamp' | 'mirror';

export interface Material {
  /** Linear red, green, blue and alpha. */
  colour: [number, number, number, number];
  metallic: number;
  roughness: number;
  colourMap: TextureUse | null;
  normalMap: TextureUse | null;
  roughnessMap: TextureUse | null;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff: number;
  isDoubleSided: boolean;
}

/** Matt grey, with no maps. */
export const PLAIN_MATERIAL: Material = {
  colour: [0.8, 0.8, 0.8, 1],
  metallic: 0,
  roughness: 1,
  colourMap: null,
  normalMap: null,
  roughnessMap: null,
  alphaMode: 'OPAQUE',
  alphaCutoff: 0.5,
  isDoubleSided: false,
};

export interface Surface {
  parts: Part[];
  materials: Material[];
  images: { type: string; bytes: Uint8Array }[];
}

export const NO_SURFACE: Surface = { parts: [], materials: [], images: [] };

export function sizeOf({ bounds: { min, max } }: Skeleton): number {
  return Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) || 1;
}

export function nodeLabel({ nodes }: Skeleton, node: number): string {
  return nodes[node]?.name || `node${node}`;
}

/** The different morph names, in order. One name may drive several meshes. */
export function morphNames({ nodes }: Skeleton): string[] {
  return [...new Set(nodes.flatMap((node) => node.morphs.map(({ name }) => name)))];
}

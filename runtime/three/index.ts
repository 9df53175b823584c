import { Group, SkinnedMesh, Vector3, type BufferAttribute, type Object3D } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { OpenWorld } from '../behavior/flat-world.ts';
import { findBone } from '../clips/bones.ts';
import type { LookOptions } from '../clips/look-at.ts';
import { TRACK_PATHS, type Track } from '../clips/model.ts';
import { clamp } from '../common/collections.ts';
import { Actor, type ActorOptions } from '../game/actor.ts';
import {
  checkCreatureFile,
  speciesOf,
  type CreatureFile,
  type Species,
} from '../game/creature-file.ts';
import { Posing } from './posing.ts';

/** The parts of a glTF file that say where an animation's keys are. */
interface GltfAnimation {
  channels: { sampler: number; target: { node?: number; path: string } }[];
  samplers: { input: number; output: number; interpolation?: Track['interpolation'] }[];
}

/** The keys as the file has them. Three's own clips bind by names, which it changes. */
function tracksIn({ parser }: GLTF): Promise<Track[][]> {
  async function numbersIn(accessor: number): Promise<Float32Array> {
    const attribute = (await parser.getDependency('accessor', accessor)) as BufferAttribute;
    const { count, itemSize } = attribute;
    return Float32Array.from({ length: count * itemSize }, (_, at) =>
      attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
  }
  const { animations = [] } = parser.json as { animations?: GltfAnimation[] };
  return Promise.all(
    animations.map(({ channels, samplers }) =>
      Promise.all(
        channels.flatMap(({ sampler, target: { node, path: spelled } }) => {
          const [keys, path] = [samplers[sampler], TRACK_PATHS.find((one) => one === spelled)];
          if (!keys || !path || node === undefined) return [];
          const { input, output, interpolation = 'LINEAR' } = keys;
          return Promise.all([numbersIn(input), numbersIn(output)]).then(([times, values]) => ({
            node,
            path,
            interpolation,
            times,
            values,
          }));
        }),
      ),
    ),
  );
}

/** A loaded model with its creature file. Each creature that it makes shares its meshes and keys. */
export class CreatureModel {
  private constructor(
    readonly species: Species,
    private readonly gltf: GLTF,
    private readonly nodes: readonly Object3D[],
  ) {}

  /** Loads `NAME.creature.json` and the model beside it. Give a loader of your own to add decoders. */
  static async load(url: string, loader = new GLTFLoader()): Promise<CreatureModel> {
    const response = await fetch(url);
    if (!response.ok)
      throw new Error(`${url} could not be loaded: ${response.status} ${response.statusText}.`);
    const file = checkCreatureFile(await response.json());
    return CreatureModel.from(
      file,
      await loader.loadAsync(new URL(encodeURIComponent(file.model), response.url).href),
    );
  }

  /** For a file and a model that the game has loaded itself. */
  static async from(file: CreatureFile, gltf: GLTF): Promise<CreatureModel> {
    const nodes = (await gltf.parser.getDependencies('node')) as Object3D[];
    return new CreatureModel(speciesOf(checkCreatureFile(file), await tracksIn(gltf)), gltf, nodes);
  }

  create(options: ActorOptions = {}): ThreeCreature {
    const { scene } = this.gltf;
    const copy = clone(scene);
    const [originals, copies] = [scene, copy].map((top) =>
      top.getObjectsByProperty('isObject3D', true),
    ) as [Object3D[], Object3D[]];
    return new ThreeCreature(
      this.species,
      copy,
      this.nodes.map((node) => copies[originals.indexOf(node)]),
      options,
    );
  }
}

/** In radians a second, towards the way that its brain is moving it. */
const TURN_RATE = 6;
const step = new Vector3();

/**
 * An actor that poses and moves a three.js object.
 *
 * @example
 * const hero = (await CreatureModel.load('hero.creature.json')).create();
 * scene.add(hero.object);
 * renderer.setAnimationLoop(() => hero.update(timer.update().getDelta()));
 */
export class ThreeCreature extends Actor {
  /** It faces +Z. Turn it to steer the root motion. */
  readonly object = new Group();
  /** False leaves the object where it is, for a game that applies `rootMotion` and `velocity` through its own physics. */
  moves = true;
  private readonly posing: Posing;
  private readonly place: [x: number, z: number] = [0, 0];
  private looking: (Omit<LookOptions, 'target'> & { point: Vector3 }) | null = null;

  constructor(
    species: Species,
    model: Object3D,
    /** By the index that each has in the model's file. */ readonly nodes: readonly (
      Object3D | undefined
    )[],
    options: ActorOptions,
  ) {
    super(species, options);
    const { scale = 1, yaw_offset = 0, offset = [0, 0, 0] } = species.file.entity;
    model.position.fromArray(offset);
    model.rotation.y = (yaw_offset * Math.PI) / 180;
    model.scale.setScalar(scale);
    // In this order `rotation.y` is the heading, however the game has turned it.
    this.object.add(model).rotation.order = 'YXZ';
    this.posing = new Posing(species.rig.clips, nodes);
    this.show();
  }

  /** Turns some bones, parent first, towards a point in the scene, which may go on moving. Null turns them back. */
  watch(point: Vector3 | null, options: Omit<LookOptions, 'target'> = { bones: [] }): void {
    this.lookAt(point && { ...options, target: [0, 0, 1] });
    this.looking = point && { ...options, point };
    for (const bone of options.bones)
      this.posing.follow(findBone(this.species.rig.clips.skeleton, bone), 'rotation');
  }

  override update(seconds: number): void {
    const { object, looking, velocity } = this;
    if (looking)
      this.lookAt({ ...looking, target: object.worldToLocal(step.copy(looking.point)).toArray() });
    super.update(seconds);
    this.show();
    if (!this.moves) return;
    step.fromArray(this.rootMotion).multiply(object.scale).applyQuaternion(object.quaternion);
    if (this.rootTurn !== 0) {
      // Along a curve, a step goes the way that the creature faces half-way through it.
      step.applyAxisAngle(object.up, this.rootTurn / 2);
      object.rotation.y += this.rootTurn;
    }
    object.position.add(step);
    if (velocity[0] === 0 && velocity[1] === 0) return;
    object.position.add(step.set(velocity[0], 0, velocity[1]).multiplyScalar(seconds));
    const turn = Math.atan2(velocity[0], velocity[1]) - object.rotation.y;
    object.rotation.y += clamp(
      Math.atan2(Math.sin(turn), Math.cos(turn)),
      -TURN_RATE * seconds,
      TURN_RATE * seconds,
    );
  }

  /** The model's meshes and textures stay, for the other creatures. */
  override dispose(): void {
    super.dispose();
    this.object
      .removeFromParent()
      .traverse((part) => part instanceof SkinnedMesh && part.skeleton.dispose());
  }

  /** The brain has to know where root motion, or the game, has put the object. */
  protected override beforeTick(): void {
    const { world, place, object } = this;
    if (!(world instanceof OpenWorld)) return;
    place[0] = object.position.x;
    place[1] = object.position.z;
    world.creature = place;
  }

  private show(): void {
    this.pose(this.posing.pose);
    this.posing.show();
  }
}

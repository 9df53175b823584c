import { vec3 } from 'gl-matrix';
import { bodyPlanOf } from '../../../../engine/ballz/body-plan.ts';
import { towardsViewer } from '../../../../engine/ballz/camera.ts';
import { bearingAt } from '../../../../engine/ballz/glue.ts';
import { figureOf, type Pet } from '../../../../engine/ballz/look/figure.ts';
import { rasterise } from '../../../../engine/ballz/raster/rasterise.ts';
import { rangesOf } from '../../../../engine/behavior/ranges.ts';
import type { Snapshot } from '../../../../engine/sandbox/camera.ts';
import type { Reel } from '../../../../engine/sandbox/reel.ts';
import { isThing, type SandboxThing } from '../../../../engine/sandbox/world.ts';
import type { Point } from '../../../../runtime/behavior/world.ts';
import { entityMatrix } from '../../../../runtime/clips/entity.ts';
import type { Vec3 } from '../../../../runtime/clips/model.ts';
import { bestBy } from '../../../../runtime/common/collections.ts';
import { currentGraphs } from '../../../scope/document.ts';
import { useOrbit, type Orbit } from '../../../scope/orbit.ts';
import { secondsAt } from '../../../scope/playback.ts';
import type { Kit } from '../../../views/run/SandboxPanel.tsx';
import { blit } from '../../../views/stage/blit.ts';
import { reachOfPet } from '../../../views/stage/draw.ts';
import { Camera } from '../../../views/stage/model/camera.ts';
import { usePainting } from '../../../views/stage/model/painting.ts';
import { shotOfPerformance } from '../../../views/stage/model/performance-shot.ts';
import { PETZ_REACH, castAt, type Actor } from './cast.ts';
import { usePlay, type CameraMode } from './play-state.ts';
import { PROPS, type Prop } from './props.ts';
import { Scenery } from './scenery.ts';

/** What a press can land on. */
export type Target = { thing: SandboxThing } | { creature: number; isOwn: boolean };

const RING_COLOURS = { threat: '#ff9a8fd0', other: '#ffffff80', watched: '#ffd166' };
/** How many times a second the camera closes the gap to where it should be. */
const CAMERA_EAGERNESS = 3;
const TOP_VIEW = { yaw: 0, pitch: 1.45 };
/** A world looks flat from as low as one creature is seen. */
const EXTRA_PITCH = 0.15;
/** Past these, in creatures and in pixels, labels would cover each other. */
const [MOST_LABELLED, SMALLEST_LABELLED] = [12, 14];
const LARGEST_SPRITE = 700;

const onGround = ([x, z]: Point): Vec3 => [x, 0, z];

function framingOf(
  mode: CameraMode,
  cast: readonly Actor[],
  { bounds }: Reel,
  owner: Point | null,
  aspect: number,
): [focus: Vec3, radius: number] {
  const [first] = cast;
  if (mode === 'top' || !first) return [[0, 0, 0], Math.max(bounds.y, bounds.x / aspect) + 1];
  const near = Math.max(1.6, 3.2 * first.radius);
  if (mode === 'follow') return [[first.at[0], 0.6 * first.radius, first.at[2]], near];
  const points = [
    ...cast.map(({ at }) => at),
    ...(owner && currentGraphs().behavior?.brain.kind !== 'needs' ? [onGround(owner)] : []),
  ];
  const [low, high] = [vec3.min, vec3.max].map((pick) =>
    points.reduce((corner, point) => pick([0, 0, 0], corner, point) as Vec3),
  ) as [Vec3, Vec3];
  return [
    vec3.lerp([0, 0, 0], low, high, 0.5) as Vec3,
    Math.max(near, 0.42 * vec3.distance(low, high) + first.radius),
  ];
}

/** The distances that the watched creature's brain goes by. */
function ringsOf(
  { places, creature, values, dangerRange, ranges }: Snapshot,
  kit: Kit,
): [Point | null, number | undefined, SandboxThing | 'sense'][] {
  const { behavior } = currentGraphs();
  return [
    ...(behavior ? rangesOf(behavior) : []).map(
      ({ thing, range }): [Point | null, number, SandboxThing] => [
        places[thing],
        Number(values[range] ?? range),
        thing,
      ],
    ),
    ...Object.entries(kit.rings ?? {}).flatMap(
      ([thing, range]): [Point | null, number, SandboxThing][] =>
        isThing(thing) ? [[places[thing], range, thing]] : [],
    ),
    [creature, dangerRange, 'threat'],
    [creature, ranges?.sense, 'sense'],
    [places.home, ranges?.home, 'home'],
  ];
}

/** Draws a run's world, and knows what is where in the last picture. */
export class WorldView {
  camera: Camera | null = null;
  private targets: { target: Target; at: Vec3; height: number }[] = [];

  constructor(private readonly context: CanvasRenderingContext2D) {}

  /** `seconds` have passed since the last picture. The context is scaled to `width` by `height` already. */
  draw(reel: Reel, ticks: number, kit: Kit, [width, height]: Point, seconds: number): void {
    const [cast, snapshot] = [
      castAt(reel, ticks),
      reel.snapshots[Math.min(Math.floor(ticks), reel.snapshots.length - 1)],
    ];
    if (!snapshot) return;
    const { camera: mode, showsRanges } = usePlay.getState();
    const turned = useOrbit.getState();
    const orbit =
      mode === 'top'
        ? { ...turned, ...TOP_VIEW }
        : { ...turned, pitch: Math.min(TOP_VIEW.pitch, turned.pitch + EXTRA_PITCH) };
    const [focus, radius] = framingOf(mode, cast, reel, snapshot.places.owner, width / height);
    const [was, share] = [
      this.camera ?? { focus, radius },
      1 - Math.exp(-CAMERA_EAGERNESS * seconds),
    ];
    const camera = (this.camera = new Camera(
      vec3.lerp([0, 0, 0], was.focus, focus, share) as Vec3,
      was.radius + (radius - was.radius) * share,
      orbit,
      width,
      height,
    ));
    const scenery = new Scenery(this.context, camera);
    const things = kit.things.flatMap((thing) =>
      snapshot.places[thing] ? [{ thing, place: snapshot.places[thing] }] : [],
    );
    const [fallen, standing] = [true, false].map((isGone) =>
      cast.filter(({ glimpse, canDie }) => (glimpse.isFallen && !canDie) === isGone),
    ) as [Actor[], Actor[]];
    const props: { prop: Prop; place: Point; reach?: number | undefined }[] = [
      ...things.map(({ thing, place }) => ({
        prop: PROPS[thing],
        place,
        reach: kit.rings?.[thing],
      })),
      ...fallen.map(({ glimpse }) => ({ prop: PROPS.carcass, place: glimpse.creature })),
    ];

    scenery.ground(reel.bounds);
    // A herd spreads out around its food and water.
    const spread = 1.5 * Math.sqrt(cast.filter(({ footage }) => footage.kind === 0).length - 1);
    for (const { prop, place, reach } of props)
      if (prop.patch)
        scenery.patch(
          place,
          reach ??
            Math.max(prop.patch[1], prop === PROPS.food || prop === PROPS.water ? spread : 0),
          prop.patch[0],
        );
    for (const [centre, range, thing] of showsRanges ? ringsOf(snapshot, kit) : [])
      if (centre && range)
        scenery.ring(centre, range, thing === 'threat' ? RING_COLOURS.threat : RING_COLOURS.other);
    if (cast[0] && cast.length > 1)
      scenery.ring([cast[0].at[0], cast[0].at[2]], cast[0].radius, RING_COLOURS.watched, []);

    // All models are painted at once, at the depth of the one that is watched. Flat things go before or behind them.
    const layers = [
      ...props.map(({ prop, place }) => ({
        at: onGround(place),
        paint: () => scenery.prop(prop, onGround(place)),
      })),
      ...standing.flatMap((actor) =>
        actor.pet
          ? [
              {
                at: actor.at,
                paint: () => this.paintPetz(actor, actor.pet as Pet, ticks, scenery, orbit),
              },
            ]
          : [],
      ),
      { at: cast[0]?.at ?? focus, paint: () => this.paintModels(standing, ticks, camera) },
    ];
    for (const { paint } of layers.sort(
      (one, other) => camera.depthOf(other.at) - camera.depthOf(one.at),
    ))
      paint();
    scenery.weather(snapshot.values.night === true, snapshot.values.rain === true, ticks);
    for (const { thing, place } of things) scenery.label(thing, onGround(place), 14);
    const isLabelled = ({ at, radius: reach }: Actor, place: number): boolean =>
      place === 0 ||
      (standing.length <= MOST_LABELLED && reach * camera.scaleAt(at) > SMALLEST_LABELLED);
    for (const { at, glimpse, radius: reach } of standing.filter(isLabelled))
      scenery.label(
        glimpse.active.at(-1)?.replace(/^.*\//, '').replaceAll('_', ' ') ?? '',
        at,
        12 + 0.4 * reach * camera.scaleAt(at),
      );

    this.targets = [
      ...things.map(({ thing, place }) => ({
        target: { thing },
        at: onGround(place),
        height: scenery.heightOf({ height: PROPS[thing].height || 1 }, onGround(place)),
      })),
      ...standing.map(({ footage, at, radius: reach }) => ({
        target: { creature: footage.index, isOwn: footage.kind === 0 },
        at,
        height: scenery.heightOf({ height: 1.6 * reach }, at),
      })),
    ];
  }

  targetAt(x: number, y: number): Target | undefined {
    const hits = this.targets.flatMap(({ target, at, height }) => {
      const [footX = NaN, footY = NaN] = this.camera?.project(at) ?? [];
      const miss = Math.hypot(x - footX, y - (footY - 0.4 * height)) / Math.max(14, 0.6 * height);
      return miss <= 1 ? [{ target, miss }] : [];
    });
    return bestBy(hits, ({ miss }) => -miss)?.target;
  }

  private paintModels(cast: readonly Actor[], ticks: number, camera: Camera): void {
    const figures = cast.flatMap(({ set, surface, footage, at, radius }) => {
      const [x = NaN, y = NaN] = camera.project(at) ?? [];
      const margin = 4 * radius * camera.scaleAt(at);
      if (
        !set ||
        !surface ||
        !(
          Math.abs(x - camera.width / 2) < camera.width / 2 + margin &&
          Math.abs(y - camera.height / 2) < camera.height / 2 + margin
        )
      )
        return [];
      const shot = shotOfPerformance(footage, set, ticks);
      const pose = shot.pose();
      return {
        surface,
        pose,
        worlds: pose.worldMatrices(),
        entity: entityMatrix(set.entity, { ...shot.stance, x: at[0], z: at[2] }),
        options: set.entity,
      };
    });
    if (figures.length > 0) usePainting.getState().painter?.paintAll(this.context, figures, camera);
  }

  /** Its balls are flat discs anyway, so it is painted apart and stood on its spot. */
  private paintPetz(
    { footage, at }: Actor,
    pet: Pet,
    ticks: number,
    scenery: Scenery,
    { yaw, pitch }: Orbit,
  ): void {
    const { context, camera } = this;
    const [bearing, foot] = [
      bearingAt(footage, pet.frames, secondsAt(Math.floor(ticks))),
      camera?.project(at),
    ];
    const middle = bearing?.posture[bodyPlanOf(pet.frames).glueBall]?.centre;
    if (!camera || !bearing || !foot || !middle) return;
    const side = 4 * PETZ_REACH * camera.scaleAt(at);
    const pixels = Math.ceil(Math.min(LARGEST_SPRITE, 1.5 * side));
    const framing = {
      yaw,
      pitch,
      focus: { ...middle, y: 0 },
      scale: pixels / 4 / reachOfPet(pet),
      width: pixels,
      height: pixels,
    };
    scenery.patch([at[0], at[2]], 0.5 * PETZ_REACH, '#00000028');
    context.save();
    context.translate(foot[0] - side / 2, foot[1] - side / 2);
    blit(
      context,
      rasterise(pet.look, figureOf(pet, bearing, towardsViewer(framing)), framing),
      pet.look.palette,
      { width: side, height: side },
    );
    context.restore();
  }
}

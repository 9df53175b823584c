import * as three from 'three';
import type { Surface } from '../../../../runtime/clips/model.ts';
import type { Pose } from '../../../../runtime/clips/pose.ts';
import type { EntityOptions } from '../../../../runtime/clips/settings.ts';
import { groupBy } from '../../../../runtime/common/collections.ts';
import type { Camera } from './camera.ts';
import { ModelScene, decodeImages } from './scene.ts';

export interface Picture {
  pose: Pose;
  worlds: readonly Float64Array[];
  entity: Float64Array;
  options: EntityOptions;
  camera: Camera;
}

/** A model whose images have been decoded, with a scene for each creature of it that has been on screen at once. */
interface Loaded {
  images: (ImageBitmap | null)[];
  look: string;
  scenes: ModelScene[];
}

export type Figure = Omit<Picture, 'camera'> & { surface: Surface };

/** Draws the open model for every view, through one WebGL context, since a page may have only a few. */
export class Painter {
  private readonly renderer = new three.WebGLRenderer({ alpha: true, antialias: true });
  private readonly world = new three.Scene();
  private readonly lens = new three.PerspectiveCamera();
  private readonly sun = new three.DirectionalLight(0xfff4e5, 2);
  private readonly floor = new three.Mesh(
    new three.PlaneGeometry().rotateX(-Math.PI / 2),
    new three.ShadowMaterial({ opacity: 0.28, depthWrite: false }),
  );
  /** Null while its images are being decoded. */
  private readonly loaded = new Map<Surface, Loaded | null>();

  constructor() {
    const fill = new three.DirectionalLight(0xdde6ff, 0.6);
    fill.position.set(-1, 0.4, -0.8);
    this.sun.shadow.mapSize.set(1024, 1024);
    this.sun.shadow.radius = 3;
    this.floor.receiveShadow = true;
    this.renderer.shadowMap.enabled = true;
    this.world.add(
      new three.HemisphereLight(0xffffff, 0x9a8f85, 1.5),
      this.sun,
      this.sun.target,
      fill,
      this.floor,
    );
  }

  /** Frees the buffers and textures of all models before. */
  async show(surface: Surface | null): Promise<void> {
    for (const [known, loaded] of this.loaded) {
      if (known === surface) continue;
      this.loaded.delete(known);
      for (const scene of loaded?.scenes ?? []) scene.dispose();
      for (const image of loaded?.images ?? []) image?.close();
    }
    if (surface && !this.loaded.get(surface)) await this.load(surface);
  }

  paint(
    context: CanvasRenderingContext2D,
    surface: Surface,
    { camera, ...picture }: Picture,
  ): void {
    if (this.loaded.get(surface)) this.paintAll(context, [{ ...picture, surface }], camera);
  }

  /** A model that it has not met, such as a guest's, shows once it has been loaded. */
  paintAll(context: CanvasRenderingContext2D, figures: readonly Figure[], camera: Camera): void {
    for (const loaded of this.loaded.values())
      for (const { group } of loaded?.scenes ?? []) group.visible = false;
    for (const [surface, own] of groupBy(figures, (figure) => figure.surface)) {
      const loaded = this.loaded.get(surface);
      if (loaded === undefined) void this.load(surface);
      if (!loaded) continue;
      own.forEach(({ pose, worlds, entity, options }, index) => {
        const look = [options.nearest, options.double_sided].join();
        if (index === 0 && loaded.look !== look)
          for (const scene of loaded.scenes.splice(0)) scene.dispose();
        loaded.look = look;
        const scene = (loaded.scenes[index] ??= new ModelScene(
          surface,
          loaded.images,
          options,
          loaded.scenes[0],
        ));
        if (!scene.group.parent) this.world.add(scene.group);
        scene.group.visible = true;
        scene.pose(pose, worlds, entity);
      });
    }
    this.aim(camera);
    this.sun.castShadow = !figures[0]?.options.no_shadow;

    const { width, height } = context.canvas;
    const { domElement: source } = this.renderer;
    if (source.width !== width || source.height !== height)
      this.renderer.setSize(width, height, false);
    this.renderer.render(this.world, this.lens);
    context.drawImage(source, 0, 0, camera.width, camera.height);
  }

  private async load(surface: Surface): Promise<void> {
    this.loaded.set(surface, null);
    const images = await decodeImages(surface);
    if (this.loaded.get(surface) === null)
      this.loaded.set(surface, { images, look: '', scenes: [] });
    else for (const image of images) image?.close();
  }

  private aim({ eye, up, focus, radius, distance, fieldOfView, width, height }: Camera): void {
    const { lens, sun, floor } = this;
    lens.fov = three.MathUtils.radToDeg(fieldOfView);
    Object.assign(lens, {
      aspect: width / height,
      near: distance / 50,
      far: distance + 40 * radius,
    });
    lens.position.fromArray(eye);
    lens.up.fromArray(up);
    lens.lookAt(...focus);
    lens.updateProjectionMatrix();

    const reach = 1.8 * radius;
    sun.target.position.fromArray(focus);
    sun.position
      .set(0.35, 1, 0.55)
      .setLength(2 * reach)
      .add(sun.target.position);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 4 * reach + 2 * Math.abs(focus[1]),
    });
    sun.shadow.camera.updateProjectionMatrix();
    floor.position.set(focus[0], 0, focus[2]);
    floor.scale.setScalar(4 * reach);
  }
}

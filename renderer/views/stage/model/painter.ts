import * as three from 'three';
import type { Surface } from '../../../../runtime/clips/model.ts';
import type { Pose } from '../../../../runtime/clips/pose.ts';
import type { EntityOptions } from '../../../../runtime/clips/settings.ts';
import type { Camera } from './camera.ts';
import { ModelScene, decodeImages } from './scene.ts';

export interface Picture {
  pose: Pose;
  worlds: readonly Float64Array[];
  entity: Float64Array;
  options: EntityOptions;
  camera: Camera;
}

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
  private loaded: { surface: Surface; images: (ImageBitmap | null)[] } | null = null;
  private built: { look: string; scene: ModelScene } | null = null;
  private wanted: Surface | null = null;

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

  /** Frees the last model's buffers and textures. */
  async show(surface: Surface | null): Promise<void> {
    this.wanted = surface;
    const images = surface ? await decodeImages(surface) : [];
    const stale = this.wanted === surface ? this.loaded?.images : images;
    if (this.wanted === surface) {
      this.built?.scene.dispose();
      this.built = null;
      this.loaded = surface && { surface, images };
    }
    for (const image of stale ?? []) image?.close();
  }

  paint(context: CanvasRenderingContext2D, surface: Surface, picture: Picture): void {
    const { camera, options } = picture;
    if (this.loaded?.surface !== surface) return;
    const look = [options.nearest, options.double_sided].join();
    if (this.built?.look !== look) {
      this.built?.scene.dispose();
      this.built = { look, scene: new ModelScene(surface, this.loaded.images, options) };
      this.world.add(this.built.scene.group);
    }
    this.built.scene.pose(picture.pose, picture.worlds, picture.entity);
    this.aim(camera);
    this.sun.castShadow = !options.no_shadow;

    const { width, height } = context.canvas;
    const { domElement: source } = this.renderer;
    if (source.width !== width || source.height !== height)
      this.renderer.setSize(width, height, false);
    this.renderer.render(this.world, this.lens);
    context.drawImage(source, 0, 0, camera.width, camera.height);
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

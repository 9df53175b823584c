import { describe, expect, it } from 'vitest';
import { cube, firstPrimitive, png, read } from './support.ts';

/** How far across and down its picture a face of 16 by 16 reaches. */
function reach(texture: object, more: object = {}): number[] {
  return [
    ...(firstPrimitive(read({ textures: [texture], ...more })).uvSets[0]?.subarray(4, 6) ?? []),
  ];
}

const withFace = (texture: unknown): object[] => [
  cube({ faces: { up: { uv: [0, 0, 1, 1], texture } } }),
];

describe('textures', () => {
  it('are unsmoothed and cut out', () => {
    const { surface, findings, resources } = read();
    expect(surface.images).toMatchObject([{ type: 'image/png' }]);
    expect(surface.materials).toMatchObject([
      { colourMap: { image: 0, isNearest: true }, alphaMode: 'MASK', isDoubleSided: true },
    ]);
    expect([findings, resources]).toEqual([[], []]);
  });

  it('keep their sides and wrapping', () => {
    const textures = [{ source: png(16), render_sides: 'front', wrap_mode: 'repeat' }];
    expect(read({ textures }).surface.materials).toMatchObject([
      { isDoubleSided: false, colourMap: { wraps: ['repeat', 'repeat'] } },
    ]);
  });

  it('have their own UV size, or else the project’s', () => {
    expect(reach({ source: png(128, 64), uv_width: 64, uv_height: 32 })).toEqual([0.25, 0.5]);
    expect(reach({ source: png(16) }, { meta: {}, resolution: { width: 32, height: 32 } })).toEqual(
      [0.5, 0.5],
    );
  });

  it('show the first frame of a stack', () => {
    expect(reach({ source: png(32, 128), uv_width: 16, uv_height: 16 })).toEqual([1, 0.25]);
    expect(reach({ source: png(16, 64) })).toEqual([1, 0.25]);
  });

  it('recover the UV size that an .fmmodel has lost', () => {
    expect(reach({ source: png(32) }, { resolution: { width: 128, height: 128 } })).toEqual([
      0.5, 0.5,
    ]);
    expect(reach({ source: png(32) }, { resolution: { width: 8, height: 8 } })).toEqual([0.5, 0.5]);
    expect(reach({ source: png(32) })).toEqual([1, 1]);
  });

  it.each([
    [1, 'free', 8],
    ['second', 'free', 8],
    [undefined, 'bedrock', 16],
    [undefined, 'free', undefined],
  ])('are found by %s in the %s format', (named, model_format, width) => {
    const textures = [{ source: png(16) }, { source: png(8), uuid: 'second' }];
    const { images } = read({
      textures,
      elements: withFace(named),
      meta: { model_format },
    }).surface;
    expect(images[0]?.bytes[19]).toBe(width);
  });

  it.each([
    [{ path: 'skin.png', relative_path: '../skin.png' }, 'is not embedded'],
    [{ source: 'skin.png' }, 'is not embedded'],
    [{ source: 'data:image/png;base64,AAAA' }, 'is not a PNG'],
    [{ source: png(100_000) }, 'is not a PNG'],
  ])('are reported when they cannot be drawn: %#', (texture, cause) => {
    const { surface, findings, resources } = read({ textures: [{ name: 'skin.png', ...texture }] });
    expect(findings).toMatchObject([
      { code: 'missing-image', message: expect.stringContaining(`"skin.png" ${cause}`) },
    ]);
    expect([surface.images, surface.materials[0]?.colourMap, resources]).toEqual([[], null, []]);
  });
});

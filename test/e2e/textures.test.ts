import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writePng } from '../../samples/pup/source/png.ts';
import { Tiny, dataUri } from '../support/gltf.ts';
import { openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

it('draws a texture by its own UV set and transform', async () => {
  // The first UV set reads only red, and the second only green until it is moved onto blue.
  const quarters = [
    [255, 0, 0],
    [0, 255, 0],
    [255, 0, 0],
    [0, 0, 255],
  ];
  const picture = writePng(2, (x, y) => quarters[2 * y + x]);
  const model = new Tiny()
    .mesh()
    .slide('idle')
    .with((json, tiny) => {
      const [primitive] = json.meshes[0].primitives;
      primitive.material = 0;
      primitive.attributes.TEXCOORD_0 = tiny.accessor(Array(3).fill([0.25, 0.25]), 'VEC2');
      primitive.attributes.TEXCOORD_1 = tiny.accessor(Array(3).fill([0.75, 0.25]), 'VEC2');
      const extensions = { KHR_texture_transform: { offset: [0, 0.5] } };
      const baseColorTexture = { index: 0, texCoord: 1, extensions };
      Object.assign(json, {
        images: [{ uri: dataUri(picture) }],
        textures: [{ source: 0 }],
        materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorTexture } }],
      });
    });
  const folder = tempFolder();
  writeFileSync(join(folder, 'flag.glb'), model.glb());
  const { page } = await openLiving(folder, 'flag.glb');
  const bluePixels = () =>
    page.getByRole('img', { name: 'The creature' }).evaluate((canvas) => {
      if (canvas.width === 0) return 0;
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter(
        (red, at) =>
          at % 4 === 0 &&
          data[at + 3] === 255 &&
          data[at + 2] > 2 * Math.max(red, data[at + 1], 30),
      ).length;
    });
  await expect.poll(bluePixels).toBeGreaterThan(2000);
});

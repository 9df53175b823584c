import { expect, it } from 'vitest';
import { Tiny } from '../../support/gltf.ts';
import { png, read } from '../bbmodel/support.ts';

const wrapped = (uri) => uri.replace(/(?<=,).*/, (data) => data.replace(/.{8}/g, '$&\r\n'));

it('reads a Blockbench texture whose base64 is wrapped into lines', () => {
  const imagesOf = (source) => read({ textures: [{ name: 'skin.png', source }] }).surface.images;
  expect(imagesOf(png(16))).toHaveLength(1);
  expect(imagesOf(wrapped(png(16)))).toEqual(imagesOf(png(16)));
});

it('reads a glTF buffer whose base64 is wrapped into lines', async () => {
  const tiny = new Tiny().slide('walk');
  const { skeleton } = await tiny.read();
  const uri = wrapped(`data:application/octet-stream;base64,${tiny.binary.toString('base64')}`);
  tiny.json.buffers = [{ uri, byteLength: tiny.binary.length }];
  expect((await tiny.read()).skeleton).toEqual(skeleton);
});

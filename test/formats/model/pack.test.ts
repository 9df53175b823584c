import { expect, it } from 'vitest';
import { packModel, unpackModel } from '../../../formats/model/pack.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { PNG, PUP, Tiny } from '../../support/gltf.ts';

function sent(model) {
  const { json, chunks } = packModel(model);
  return unpackModel(json, new Uint8Array(Buffer.concat(chunks)).buffer);
}

it('carries a model whole, and keeps shared arrays shared', async () => {
  const tiny = new Tiny().mesh().slide('a').slide('b');
  tiny.json.animations[1].samplers[0].input = tiny.json.animations[0].samplers[0].input;
  // A length that leaves the next array out of line.
  const image = Uint8Array.of(...PNG, 1);
  tiny.json.images = [{ uri: 'a.png' }];
  const model = await tiny.read(async () => image);
  const copy = sent(model);
  expect(copy).toEqual(model);
  const [a, b] = copy.skeleton.animations.map(({ tracks }) => tracks[0].times);
  expect(a).toBe(b);
});

it('carries the pup’s texture, which is read as a Buffer', async () => {
  const model = await readModel(PUP);
  const [[before], [after]] = [model.surface.images, sent(model).surface.images];
  expect(Buffer.compare(after.bytes, before.bytes)).toBe(0);
});

import { expect, it } from 'vitest';
import { nameClip } from '../../../../engine/controller/edits/labels.ts';
import { documentOf } from '../../../support/controllers.ts';

it('refuses a frame range the name of another, in any letter case, and the species’ too', () => {
  const species = documentOf([], { clips: { walk: [0, 9] } });
  const breed = { ...documentOf([]), parent: species };
  for (const [document, name] of [
    [species, 'walk'],
    [species, 'Walk'],
    [breed, 'walk'],
  ])
    expect(() => nameClip(document, name, [10, 19])).toThrow(
      '"walk" is already the name of frames 0..9.',
    );
  const respelt = nameClip(nameClip(species, 'walk', null), 'Walk', [0, 9]);
  expect(respelt.labels.clips).toEqual({ Walk: [0, 9] });
});

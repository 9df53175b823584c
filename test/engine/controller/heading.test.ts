import { expect, it } from 'vitest';
import { HeadingFudger } from '../../../engine/controller/heading.ts';

function after(ticks: number, fudger: HeadingFudger): number {
  for (let tick = 0; tick < ticks; tick++) fudger.tick();
  return fudger.value;
}

it('drifts on each frame until it is reset, and keeps the heading', () => {
  const fudger = new HeadingFudger();
  fudger.set('drift', 5);
  expect(after(4, fudger)).toBe(20);
  fudger.set('reset', 0);
  expect(after(4, fudger)).toBe(20);
});

it('eases to a target at its rate and stops there', () => {
  const fudger = new HeadingFudger();
  fudger.set('rate', 10_000);
  fudger.set('target', 25);
  expect([after(1, fudger), after(1, fudger), after(9, fudger)]).toEqual([10, 20, 25]);
});

it('turns the short way round', () => {
  const fudger = new HeadingFudger();
  fudger.set('target', 250);
  expect(after(50, fudger)).toBe(-6);
});

it('can be set at once', () => {
  const fudger = new HeadingFudger();
  fudger.set('target', 10);
  fudger.set('now', 64);
  expect(after(3, fudger)).toBe(64);
});

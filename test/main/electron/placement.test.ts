import { expect, it } from 'vitest';
import { placementFrom } from '../../../main/electron/placement.ts';

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const PRIMARY = box(0, 30, 1920, 1050);
const LEFT = box(-2560, -200, 2560, 1440);

const reopened = (bounds, ...others) =>
  placementFrom(JSON.stringify({ bounds, isMaximized: false }), PRIMARY, [PRIMARY, ...others])
    .bounds;

it.each([undefined, '', '{', 'null', '{"bounds":{"x":"left"}}'])(
  'is centred when %j was saved',
  (saved) => {
    expect(placementFrom(saved, PRIMARY, [LEFT, PRIMARY])).toEqual({
      bounds: box(240, 105, 1440, 900),
      isMaximized: false,
    });
  },
);

it('comes back where it was, on any screen, and maximized if it was', () => {
  const saved = { bounds: box(-2000, -100, 1300, 800), isMaximized: true };
  expect(placementFrom(JSON.stringify(saved), PRIMARY, [PRIMARY, LEFT])).toEqual(saved);
});

it('moves to the primary screen when its own is gone, and shrinks to fit', () => {
  expect(reopened(box(-2000, -100, 1300, 800))).toEqual(box(310, 155, 1300, 800));
  expect(reopened(LEFT)).toEqual(PRIMARY);
});

it('moves wholly onto the screen that held most of it', () => {
  expect(reopened(box(-1000, 0, 1200, 700), LEFT)).toEqual(box(-1200, 0, 1200, 700));
  expect(reopened(box(-200, 0, 1200, 700), LEFT)).toEqual(box(0, 30, 1200, 700));
});

it('fits a small screen, and keeps its title bar on one that is too small', () => {
  const on = (area) => placementFrom(undefined, area, [area]).bounds;
  expect(on(box(0, 0, 1280, 680))).toEqual(box(0, 0, 1280, 680));
  expect(on(box(0, 25, 800, 575))).toEqual(box(0, 25, 1024, 640));
});

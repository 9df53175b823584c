import { expect, it } from 'vitest';
import { animationDrawing } from '../../../engine/graph/drawing.ts';
import { overlaps } from '../../../engine/graph/geometry.ts';
import { writeGraphSvg } from '../../../formats/svg/graph.ts';
import { action, container, documentOf, link } from '../../support/controllers.ts';

const ACTIONS = [action(0, 1, 2), link(1, 1, 2), action(2, 2, 1), action(3, 2, 2), container(4)];

it('keeps the user’s positions, and places the other states clear of them', () => {
  const { nodes } = animationDrawing(
    documentOf(ACTIONS, { states: { 1: { position: [500, -40] } } }),
  );
  expect(nodes.find(({ id }) => id === '1')).toMatchObject({ x: 500, y: -40 });
  expect(nodes).toHaveLength(9);
  expect(
    nodes.filter((one) => nodes.some((other) => one !== other && overlaps(one, other))),
  ).toEqual([]);
});

it('shares an edge among parallel actions, dashes an unflagged one, and counts loops', () => {
  const { nodes, edges } = animationDrawing(documentOf([...ACTIONS, link(5, 1, 77)]));
  expect(edges).toMatchObject([
    { from: '1', to: '2', labels: ['1 ×2'], isDashed: false },
    { from: '2', to: '1', labels: ['2'], isDashed: true },
  ]);
  expect(nodes.find(({ id }) => id === '2').tag).toBe('↻1');
});

it('writes a name as text, whatever is in it', () => {
  const states = { 1: { name: '<b>"a" & \u0001\ud800🐭' } };
  const svg = writeGraphSvg(animationDrawing(documentOf(ACTIONS, { states })), '</title>');
  expect(svg).toContain('>1 &lt;b&gt;&quot;a&quot; &amp; \ufffd\ufffd🐭</text>');
  expect(svg).toContain('<title>&lt;/title&gt;</title>');
});

it('gives an empty graph a size', () => {
  expect(writeGraphSvg({ kind: 'behavior', nodes: [], edges: [] }, '')).toContain(
    'viewBox="-24 -24 48 48"',
  );
});

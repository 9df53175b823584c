import { boundsOf, drawEdges, type EdgeCourse } from '../../engine/graph/draw-edges.ts';
import type { Drawing, DrawingEdge, DrawingNode } from '../../engine/graph/drawing.ts';
import { arrowheadOf, pathOf, type Box } from '../../engine/graph/geometry.ts';
import { baseName, stemOf } from '../file-names.ts';
import type { TextFile } from '../text.ts';
import { element, escapeXml } from './xml.ts';

const COLOURS = { paper: '#ffffff', text: '#1c2028', muted: '#5a6272', line: '#8a92a3' };
const NODE_STYLES = {
  animation: { rx: 17, fill: '#fff6e6', stroke: '#9a5b00' },
  behavior: { rx: 4, fill: '#ebf7f1', stroke: '#14734a' },
};
const SMALL_TEXT = { 'font-size': 11, fill: COLOURS.muted };

export type LaidEdge = DrawingEdge & EdgeCourse;

function cornerOf({ x, y, width, height }: Box): Record<string, number> {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function dashes(isDashed: boolean): Record<string, string> {
  return isDashed ? { 'stroke-dasharray': '6 5' } : {};
}

function titled(kind: string, description: string, ...parts: string[]): string {
  return element('g', { class: kind }, element('title', {}, escapeXml(description)), ...parts);
}

function rounded(path: string): string {
  return path.replace(/-?\d+\.\d+(e-\d+)?/g, (number) => `${Number(Number(number).toFixed(1))}`);
}

function edgeMarkup({ curve, description, isDashed }: LaidEdge): string {
  const line = { fill: 'none', stroke: COLOURS.line, 'stroke-width': 1.5, ...dashes(isDashed) };
  return titled(
    'edge',
    description,
    element('path', { d: rounded(pathOf(curve)), ...line }),
    element('path', { d: rounded(arrowheadOf(curve)), fill: COLOURS.line }),
  );
}

function labelMarkup({ label, description }: LaidEdge): string[] {
  if (!label) return [];
  const paper = element('rect', { ...cornerOf(label), rx: 4, fill: COLOURS.paper });
  const text = element(
    'text',
    { x: label.x, y: label.y + 4, ...SMALL_TEXT },
    escapeXml(label.text),
  );
  return [titled('label', description, paper, text)];
}

function nodeMarkup(node: DrawingNode, kind: Drawing['kind']): string {
  const { x, y, text, tag, detail } = node;
  const outline = { ...NODE_STYLES[kind], 'stroke-width': 1.5, ...dashes(node.isDashed) };
  return titled(
    'node',
    node.description,
    element('rect', { ...cornerOf(node), ...outline }),
    element(
      'text',
      { x, y: y + (detail ? -3 : 4.5) },
      escapeXml(text),
      tag ? element('tspan', { dx: 6, ...SMALL_TEXT }, escapeXml(tag)) : '',
    ),
    detail ? element('text', { x, y: y + 13, ...SMALL_TEXT }, escapeXml(detail)) : '',
  );
}

/** It has no style sheet, script or link, so that drawing programs and forums show it as it is. */
export function writeGraphSvg({ kind, nodes, ...drawing }: Drawing, title: string): string {
  const edges = drawEdges(drawing.edges, new Map(nodes.map((node) => [node.id, node])));
  const bounds = boundsOf(nodes, edges);
  const page = cornerOf(bounds);
  const parts = [
    element('title', {}, escapeXml(title)),
    element('rect', { ...page, fill: COLOURS.paper }),
    ...edges.map(edgeMarkup),
    ...edges.flatMap(labelMarkup),
    ...nodes.map((node) => nodeMarkup(node, kind)),
  ];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: bounds.width,
    height: bounds.height,
    viewBox: [page.x, page.y, page.width, page.height].join(' '),
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
    'font-size': 13,
    'text-anchor': 'middle',
    fill: COLOURS.text,
  };
  const svg = element('svg', attributes, `\n${parts.map((part) => `  ${part}\n`).join('')}`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`;
}

/** For `dir/mouse.scp`, `mouse_animation.svg` or `mouse_behavior.svg`. */
export function graphFile(sourcePath: string, drawing: Drawing): TextFile {
  const stem = stemOf(baseName(sourcePath));
  return {
    name: `${stem}_${drawing.kind}.svg`,
    text: writeGraphSvg(drawing, `${stem}: ${drawing.kind} graph`),
  };
}

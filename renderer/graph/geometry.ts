export * from '../../engine/graph/geometry.ts';

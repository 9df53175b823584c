export * from '../../engine/graph/layout.ts';

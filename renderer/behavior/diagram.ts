export * from '../../engine/graph/diagram.ts';

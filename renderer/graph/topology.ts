export * from '../../engine/graph/topology.ts';

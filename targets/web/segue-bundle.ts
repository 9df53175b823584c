// The runtime as one file, for an exported page.

export * from '../../runtime/animal-entry.ts';
export * from '../../runtime/index.ts';
export * from '../../runtime/three/index.ts';

// three.js as one file, with the add-ons that an exported page and the runtime use.

export * from 'three';
export { OrbitControls } from 'three/addons/controls/OrbitControls.js';
export { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
export { clone } from 'three/addons/utils/SkeletonUtils.js';

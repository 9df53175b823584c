/** Each of these folders may import only those before it. docs/architecture.md says what they hold. */
const LAYERS = {
  '': ['runtime', 'engine', 'formats', 'targets', 'documents', 'main', 'renderer'],
  'runtime/': ['common', 'clips', 'controller', 'animal', 'behavior', 'game', 'three'],
  'engine/': [
    'controller',
    'clips',
    'ballz',
    'behavior',
    'graph',
    'describe',
    'sandbox',
    'build',
    'checks',
  ],
  'renderer/': ['ui', 'scope', 'views', 'files', 'features', 'shell'],
};

const inOrder = Object.entries(LAYERS).flatMap(([parent, folders]) =>
  folders.slice(0, -1).map((folder, index) => ({
    name: `${parent}${folder}-imports-a-later-layer`,
    from: { path: `^${parent}${folder}/` },
    to: { path: `^${parent}(${folders.slice(index + 1).join('|')})/` },
  })),
);

const forbidden = [
  ...inOrder,
  {
    name: 'folders-import-each-other',
    scope: 'folder',
    from: {},
    to: { circular: true },
  },
  {
    name: 'feature-imports-another',
    from: { path: '^renderer/features/([^/]+)/' },
    to: { path: '^renderer/features/', pathNot: '^renderer/features/$1/' },
  },
  {
    name: 'pure-code-imports-a-platform',
    from: { path: '^(runtime|engine|formats|targets|documents)/' },
    to: { path: '^node_modules/(react|electron|@xyflow|zustand)' },
  },
  {
    name: 'node-outside-main',
    from: { path: '^(runtime|engine|formats|targets|documents|renderer)/' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'renderer-takes-more-than-types-from-main',
    from: { path: '^renderer/' },
    to: { path: '^(main|node_modules/electron)/', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'product-imports-its-tests-or-samples',
    from: { path: `^(${LAYERS[''].join('|')})/` },
    to: { path: '^(test|samples|scripts)/' },
  },
];

export default {
  forbidden: forbidden.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};

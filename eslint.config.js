import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const folder = (name, more) => ({
  regex: `^(\\.\\./)+${name}/`,
  message: 'Imports point one way: renderer, main → targets → formats → engine.',
  ...more,
});
const platform = {
  regex: '^(node:|react|electron|@xyflow|zustand)',
  message: 'This layer has no I/O and no interface.',
};
const restrict = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['.cache', 'dist', 'release'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{engine,formats,targets,main,renderer,samples,scripts}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  { files: ['bin/*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // Hono's typed client needs the routes' inferred types.
  { files: ['main/api/*'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  restrict(
    ['engine/**'],
    [folder('formats'), folder('targets'), folder('main'), folder('renderer'), platform],
  ),
  restrict(['formats/**'], [folder('targets'), folder('main'), folder('renderer'), platform]),
  restrict(['targets/**'], [folder('main'), folder('renderer'), platform]),
  restrict(['main/**'], [folder('renderer')]),
  restrict(
    ['renderer/**'],
    [folder('main', { allowTypeImports: true }), { regex: '^(node:|electron)' }],
  ),
  {
    files: ['engine/**', 'formats/**', 'targets/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'process',
        'Buffer',
        'fetch',
        'Date',
        'performance',
      ],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
);

import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { IMPORT_TABLE } from './scripts/lint/import-table.js';
import { layers } from './scripts/lint/layers.js';

export default [
  { ignores: ['dist', 'site', '.cache'] },
  js.configs.recommended,
  { rules: { 'no-eval': 'error', 'no-implied-eval': 'error', 'no-new-func': 'error' } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.d.ts'],
    plugins: { project: { rules: { layers } } },
    rules: {
      'project/layers': ['error', IMPORT_TABLE],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-unused-expressions': ['error', { allowShortCircuit: true, allowTernary: true }],
      // `a?.flags! & FLAG` is meant: undefined counts as 0 there.
      '@typescript-eslint/no-non-null-asserted-optional-chain': 'off',
      'no-restricted-imports': [
        'error',
        {
          name: 'lit',
          message: "Import from '@lit/reactive-element': lit-html makes a Trusted Types policy of its own.",
        },
        {
          name: 'gl-matrix',
          message: "Import by name from 'gl-matrix/esm/mat4.js' and the like: it is smaller.",
        },
      ],
    },
  },
  // Scripts and tests run in Node and hand functions to a browser, so they see both sets of globals.
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['test/**/*.js'], languageOptions: { globals: globals.mocha } },
];

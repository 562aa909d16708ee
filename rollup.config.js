import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { chunkName } from './scripts/build/chunk-name.js';
import { classicScripts } from './scripts/build/classic.js';
import { base64Imports, withoutNodeModules } from './scripts/build/imports.js';
import { minify } from './scripts/build/minify.js';
import { typescript } from './scripts/build/typescript.js';
import { workers } from './scripts/build/workers.js';

const inputOptions = (format, minify) => ({
  input: 'src/index.ts',
  plugins: [
    workers(format, minify),
    withoutNodeModules(),
    base64Imports(),
    nodeResolve({ browser: true, exportConditions: ['production'], extensions: ['.js', '.ts'] }),
    commonjs({ include: /node_modules.*(draco|papaparse)/ }),
    typescript(),
  ],
  onwarn(warning, warn) {
    if (['UNRESOLVED_IMPORT', 'MISSING_EXPORT'].includes(warning.code)) throw new Error(warning.message);
    if (warning.code === 'EMPTY_BUNDLE') return;
    if (!(warning.id ?? warning.ids?.[0])?.includes('node_modules')) warn(warning);
  },
});

/** The builds for a script tag. Their files are written by `classicScripts`. */
export function classicBuild({ isDev }) {
  const finish = isDev ? async (code) => code : minify;
  return {
    ...inputOptions('classic', finish),
    external: 'loader',
    // A script tag has nobody to export to, so the first script exports only what its chunks need.
    preserveEntrySignatures: false,
    output: {
      dir: 'dist',
      format: 'amd',
      amd: { autoId: true },
      exports: 'named',
      esModule: false,
      generatedCode: { preset: 'es2015', symbols: false },
      hoistTransitiveImports: false,
      minifyInternalExports: !isDev,
      entryFileNames: 'gl-scene.js',
      chunkFileNames: (chunk) => `${chunkName(chunk)}.js`,
      plugins: [classicScripts(finish)],
    },
  };
}

/** The build for bundlers. */
export const moduleBuild = () => ({
  ...inputOptions('module', minify),
  external: /^@lit\/reactive-element($|\/)/,
  output: {
    dir: 'dist',
    generatedCode: 'es2015',
    entryFileNames: 'index.js',
    chunkFileNames: (chunk) => `modules/${chunkName(chunk)}-[hash].js`,
    hashCharacters: 'hex',
  },
});

export default () => [classicBuild({ isDev: false }), moduleBuild()];

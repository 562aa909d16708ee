import { posix, relative } from 'node:path';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { classicScripts } from './scripts/build/classic.js';
import { base64Imports, withoutNodeModules } from './scripts/build/imports.js';
import { leanLit } from './scripts/build/lit.js';
import { splitGlMatrix } from './scripts/build/gl-matrix.js';
import { typescript } from './scripts/build/typescript.js';
import { workers } from './scripts/build/workers.js';

const inputOptions = (format, renamed) => ({
  input: 'src/index.ts',
  plugins: [
    workers(format, renamed),
    format === 'classic' && leanLit(),
    withoutNodeModules(),
    base64Imports(),
    nodeResolve({ browser: true, exportConditions: ['production'], extensions: ['.js', '.ts'] }),
    commonjs({ include: /node_modules.*draco/ }),
    typescript(renamed),
    splitGlMatrix(),
  ],
  // Lit's index imports lit-html for its effects. Without them it goes only where it is used.
  treeshake: { moduleSideEffects: (id) => !/node_modules|^lit\b/.test(id) },
  onwarn(warning, warn) {
    if (['UNRESOLVED_IMPORT', 'MISSING_EXPORT'].includes(warning.code)) throw new Error(warning.message);
    if (warning.code === 'EMPTY_BUNDLE') return;
    if (!(warning.id ?? warning.ids?.[0])?.includes('node_modules')) warn(warning);
  },
});

/** Names a chunk after its source: src/features/pbr.ts gives pbr, and src/formats/obj.ts gives formats-obj. */
function chunkName({ name, facadeModuleId, moduleIds }) {
  const path = relative(
    '.',
    (facadeModuleId ?? moduleIds.find((id) => posix.parse(id).name === name) ?? moduleIds.at(-1)).replace(
      '\0',
      '',
    ),
  ).replaceAll('\\', '/');
  const short = path.includes('node_modules/')
    ? path.split('/').at(-1)
    : path.replace(/^src\/(features\/|classroom\/|elements\/|assets\/)?/, '');
  return short.replace(/(\/index)?\.\w+(\?.*)?$/, '').replace(/[\W_]+/g, '-');
}

const classicBuild = (options) => ({
  ...inputOptions('classic', options.renamed),
  // A script tag has nobody to export to, so the first script exports only what its chunks need.
  preserveEntrySignatures: false,
  output: {
    dir: 'dist',
    format: 'cjs',
    strict: false,
    exports: 'named',
    esModule: false,
    generatedCode: { preset: 'es2015', symbols: false },
    freeze: false,
    experimentalMinChunkSize: 0,
    minifyInternalExports: !options.isDev,
    entryFileNames: 'gl-scene.js',
    chunkFileNames: (chunk) => `chunks/${chunkName(chunk)}.js`,
    plugins: [classicScripts(options)],
  },
});

const moduleBuild = (renamed) => ({
  ...inputOptions('module', renamed),
  external: /^lit($|\/)/,
  output: {
    dir: 'dist',
    generatedCode: 'es2015',
    entryFileNames: 'index.js',
    chunkFileNames: (chunk) => `modules/${chunkName(chunk)}.js`,
  },
});

/** `--configDev` makes only the classic builds, unminified. */
export default async ({ configDev }) => {
  if (configDev) return [classicBuild({ isDev: true, minify: async (code) => code })];
  const { minify } = await import('./scripts/build/minify.js');
  const { privateNames } = await import('./scripts/build/private-names.js');
  const { reorder } = await import('./scripts/build/reorder.js');
  const { renamed } = privateNames();
  return [classicBuild({ minify, reorder, renamed }), moduleBuild(renamed)];
};

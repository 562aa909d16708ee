import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { BUILD_TARGET } from '../lib/browsers.js';
import { contentHash, CURRENT_SCRIPT } from './script-text.js';
import { compile } from './typescript.js';

/** By esbuild, since it runs a module that `import()` names only when that is called. Rollup would run it at once. */
async function bundle(file) {
  const load = async ({ path }) => ({ contents: await compile(readFileSync(path, 'utf8'), path) });
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    target: BUILD_TARGET,
    external: ['node:*', 'fs', 'path', 'crypto'],
    plugins: [{ name: 'typescript', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, load) }],
    write: false,
  });
  return outputFiles[0].text;
}

/** The worker's file, and as `code` the AMD module that exports the worker's code as the function `run`. */
async function makeWorker(file, minify) {
  const run = `()=>{${await minify(await bundle(file))}}`;
  const asModule = (id, value) => `define("${id}",["exports"],exports=>{exports.run=${value}});`;
  const asScript = (id) =>
    `(run=>{if(self.document)${CURRENT_SCRIPT}.${asModule(id, 'run')}else run()})(${run})`;
  // A worker imports nothing, so its own text is all that the hash has to cover.
  const fileName = `workers/${basename(file, '.ts')}-${contentHash(asScript(''))}.js`;
  return { fileName, script: asScript(fileName), code: asModule(fileName, run) };
}

/** The workers by their source file. The classic and the module build share them. */
const made = new Map();

/**
 * `import start from './name.ts?worker'` bundles that module whole into dist/workers/, and
 * `await start()` gives a Worker that runs it. `format` is 'classic' or 'module'.
 */
export const workers = (format, minify) => ({
  name: 'workers',
  resolveId: {
    order: 'pre',
    async handler(source, importer) {
      if (!source.endsWith('?worker')) return;
      const { id } = await this.resolve(source.slice(0, -'?worker'.length), importer);
      return `${id}?worker`;
    },
  },
  async load(id) {
    const [file, query] = id.split('?');
    if (query !== 'worker') return;
    if (!made.has(file)) made.set(file, await makeWorker(file, minify));
    const worker = made.get(file);
    const runtime = JSON.stringify(resolve(`scripts/build/runtime/${format}-worker.js`));
    // The classic build writes the file. Bundlers find it by the `new URL(…, import.meta.url)` in their chunk.
    const place =
      format === 'classic' ? `'${worker.fileName}'` : `new URL('../${worker.fileName}', import.meta.url)`;
    return {
      code: `import { startWorker } from ${runtime}; export default () => startWorker(${place});`,
      meta: { worker },
    };
  },
});

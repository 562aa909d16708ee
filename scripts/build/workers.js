import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { compile } from './typescript.js';

/** By esbuild, since it runs a module that `import()` names only when that is called. Rollup would run it at once. */
async function bundle(file, renamed) {
  const load = async ({ path }) => ({ contents: await compile(readFileSync(path, 'utf8'), path, renamed) });
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    target: 'es2022',
    external: ['node:*', 'fs', 'path', 'crypto'],
    plugins: [{ name: 'typescript', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, load) }],
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * `import start from './name.ts?worker'` bundles that module whole into dist/workers/name.js, and
 * `await start()` gives a Worker that runs it. `format` is 'classic' or 'module'.
 */
export const workers = (format, renamed) => ({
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
    const name = `workers/${basename(file, '.ts')}`;
    const code = await bundle(file, renamed);
    const runtime = JSON.stringify(resolve(`scripts/build/runtime/${format}-worker.js`));
    // The classic build writes the file. Bundlers find it by the `new URL(…, import.meta.url)` in their chunk.
    const place = format === 'classic' ? `'../${name}'` : `new URL('../${name}.js', import.meta.url)`;
    return {
      code: `import { startWorker } from ${runtime}; export default () => startWorker(${place});`,
      meta: { worker: { name, code } },
    };
  },
});

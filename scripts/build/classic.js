// The classic builds are rollup's AMD modules, wrapped as they are for the loader in runtime/loader.js.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { packsOf } from './packs.js';
import { chunkScript, contentHash, forAnyEncoding } from './script-text.js';

const LOADER = readFileSync(new URL('runtime/loader.js', import.meta.url), 'utf8');

/** Has Chromium compile the script off the main thread as it arrives, and not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad\n';

const isEncoder = ({ moduleIds }) => moduleIds.some((id) => /node_modules.mediabunny/.test(id));
const binariesIn = ({ moduleIds }) => moduleIds.filter((id) => id.endsWith('?base64'));

/**
 * Replaces rollup's chunks with gl-scene.js, chunks/, workers/ and gl-scene.full.js. `minify(code)` resolves to the
 * code to write. Afterwards `api.chunks` holds rollup's chunks, and `api.oneFile` the pieces of gl-scene.full.js
 * with the decoders that it leaves out.
 */
export function classicScripts(minify) {
  const api = {};
  return {
    name: 'classic-scripts',
    api,
    resolveImportMeta: () => 'undefined',

    async generateBundle(_, bundle) {
      const emit = (fileName, code) =>
        this.emitFile({ type: 'asset', fileName, source: forAnyEncoding(code) });
      const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
      const entry = chunks.find(({ isEntry }) => isEntry);
      const workers = [...this.getModuleIds()].flatMap((id) => this.getModuleInfo(id).meta.worker ?? []);
      const codeOf = (list) => list.map(({ code }) => code);
      for (const chunk of chunks) {
        chunk.code = await minify(chunk.code);
        delete bundle[chunk.fileName];
      }

      // One hash serves all: each chunk relies on the first script, whose exports depend on every chunk.
      const loader = await minify(LOADER);
      const hash = contentHash([loader, ...codeOf(chunks)].join('\n'));
      for (const [{ fileName }, pack] of packsOf(chunks)) {
        emit(`chunks/${basename(fileName, '.js')}-${hash}.js`, chunkScript(codeOf(pack)));
      }
      for (const { fileName, script } of workers) emit(fileName, script);

      const start = `(()=>{${loader}\nstartLoader("${hash}",define=>{`;
      const end = '})})();';
      const decoders = chunks.filter((chunk) => binariesIn(chunk).length);
      const encoder = codeOf(chunks.filter(isEncoder)).join('\n');
      const usual = chunks.filter((chunk) => !decoders.includes(chunk) && !isEncoder(chunk));
      const modules = codeOf([...usual, ...workers]).join('\n');
      emit('gl-scene.js', COMPILE_HINT + start + entry.code + end);
      emit('gl-scene.full.js', `${start}${modules}\n${encoder}${end}`);
      api.oneFile = {
        start: start + modules,
        encoder,
        end,
        decoders: decoders.map((chunk) => ({ binaries: binariesIn(chunk), code: chunk.code })),
      };
      api.chunks = chunks;
    },
  };
}

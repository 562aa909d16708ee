import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import MagicString from 'magic-string';
import { parseAst } from 'rollup/parseAst';
import { packsOf } from './packs.js';
import { walk } from './walk.js';

const LOADER = readFileSync(new URL('runtime/loader.js', import.meta.url), 'utf8');
export const DEFINE = 'document.currentScript.define';

/** Has Chromium compile the script off the main thread as it arrives, and not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad\n';

/** A page reads its scripts in its own encoding, which on disk may be Latin-1 or UTF-16. A byte-order mark wins. */
const forAnyEncoding = (code) =>
  '\ufeff' +
  code.replace(/[^\0-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The loader's name for a file that `chunk` imports. The first script is ''. */
function loaderName(path, chunk) {
  const file = posix.join(posix.dirname(chunk.fileName), path);
  return file.startsWith('chunks/') ? posix.basename(file, '.js') : '';
}

const withLoaderNames = (chunk) =>
  chunk.code.replace(/__load\('(.*?)'\)/g, (_, path) => `__load('${loaderName(path, chunk)}')`);

/** The entries `name: () => __load('name')` of the table of features become one list of names. */
function listFeatures(code) {
  const entry = /^ +(\w+): \(\) => __load\('\1'\),?\n/gm;
  return code.replace(/^const features = \{\n([^]*?)^\};/m, (_, entries) => {
    const names = [...entries.matchAll(entry)].map(([, name]) => name).join(' ');
    return `const features = {${entries.replace(entry, '')}};
      '${names}'.split(' ').forEach((name) => (features[name] = () => __load(name)));`;
  });
}

/** The first script hands its exports to the chunks as a list, which is shorter than naming each. */
function listExports(code) {
  // Rollup puts these last. A variable that changes is assigned further up, and stays a property.
  const [block] = code.match(/(?:^exports\.[\w$]+ = [\w$]+;\n?)*(?![^])/m);
  const pairs = [...block.matchAll(/exports\.(\S+) = (\S+);/g)];
  return {
    code: `${code.slice(0, code.length - block.length)}\nexports.push(${pairs.map((pair) => pair[2])});`,
    names: pairs.map((pair) => pair[1]),
  };
}

/** Makes a chunk read the first script's exports, in `variable`, by their place in the list. */
function readExportsByIndex(code, variable, names) {
  const output = new MagicString(code);
  walk(parseAst(code), ({ type, object, property, computed, end }) => {
    const index =
      type === 'MemberExpression' && object.name === variable && !computed
        ? names.indexOf(property.name)
        : -1;
    if (index >= 0) output.update(object.end, end, `[${index}]`);
  });
  return output.toString();
}

/** Turns rollup's CommonJS for a lazy chunk into the loader's `[body, ...needs]`. */
function lazyChunk(chunk, exportNames) {
  const needs = [];
  // An import() of a module that is in the first script.
  const atHand = (_, name) => `Promise.resolve(__load('')[${exportNames.indexOf(name)}])`;
  const body = withLoaderNames(chunk)
    .replace(/__load\(''\)\.then\(\(?n\)? => n\.([\w$]+)\)/g, atHand)
    .replace(/^(?:const (\S+) = )?require\('(.*)'\);$/gm, (_, variable, path) => {
      needs.push({ variable: variable ?? `__unused${needs.length}`, name: loaderName(path, chunk) });
      return '';
    });
  const firstScript = needs.find(({ name }) => !name)?.variable;
  return `[(__loader, exports, ${needs.map(({ variable }) => variable)}) => {
'use strict';
const __load = __loader[0];
${firstScript ? readExportsByIndex(body, firstScript, exportNames) : body}
return exports;
}, ${needs.map(({ name }) => `'${name}'`)}]`;
}

/**
 * Makes classic scripts from rollup's CommonJS output: the first script with its loader, the lazy chunks, the
 * workers, and the one-file build. `minify(code, isFirstScript)` resolves to the code to write,
 * and `reorder(code)` gives the first script its last order.
 */
export const classicScripts = ({ minify, reorder = (code) => code }) => ({
  name: 'classic-scripts',
  renderDynamicImport: () => ({ left: '__load(', right: ')' }),
  resolveImportMeta: () => 'undefined',

  async generateBundle(_, bundle) {
    const emit = (fileName, code) => this.emitFile({ type: 'asset', fileName, source: forAnyEncoding(code) });
    const minifyValue = async (code) => (await minify(`__keep(${code})`)).replace(/^__keep\(|\);?$/g, '');
    const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const entry = chunks.find(({ isEntry }) => isEntry);
    const { code: entryCode, names: exportNames } = listExports(listFeatures(withLoaderNames(entry)));
    const version = createHash('sha256').update(entryCode);
    const bundled = [];

    const packs = packsOf(bundle);
    const values = {};
    const named = (file) => `'${posix.basename(file, '.js')}':${values[file]}`;
    for (const chunk of chunks.filter(({ isEntry }) => !isEntry)) {
      version.update((values[chunk.fileName] = await minifyValue(lazyChunk(chunk, exportNames))));
      const isDecoder = chunk.moduleIds.some((id) => id.endsWith('?base64'));
      if (!isDecoder) bundled.push(named(chunk.fileName));
    }
    // The notices of bundled libraries go by the modules of the files that are written.
    for (const [file, others] of packs)
      bundle[file].moduleIds.push(...others.flatMap((other) => bundle[other].moduleIds));
    for (const [file, value] of Object.entries(values)) {
      const others = packs.get(file)?.map(named);
      if (others)
        bundle[file].code = forAnyEncoding(`${DEFINE}(${value}${others.length ? `,{${others}}` : ''})`);
      else delete bundle[file];
    }

    for (const id of this.getModuleIds()) {
      const { worker } = this.getModuleInfo(id).meta;
      if (!worker) continue;
      const run = await minifyValue(`() => {\n${worker.code}\n}`);
      emit(`${worker.name}.js`, `(run=>self.document?${DEFINE}([()=>({run})]):run())(${run})`);
      version.update(run);
      bundled.push(`'../${worker.name}':[()=>({run:${run}})]`);
    }

    const loader = LOADER.replaceAll('${__VERSION}', version.digest('hex').slice(0, 6));
    const firstScript = (head) => minify(`(() => {\n'use strict';\n${head}\n${entryCode}\n})();`, true);
    entry.code = forAnyEncoding(
      COMPILE_HINT + reorder(await firstScript(loader.replace(/__BUNDLED \?\? |, __BUNDLED(?=\])/g, ''))),
    );
    emit('gl-scene.full.js', `(__BUNDLED=>{${await firstScript(loader)}})({${bundled.join(',\n')}})`);
  },
});

import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { readManifest, tagsOf } from '../manifest/tags.js';
import { notices } from '../package/notices.js';
import { DEFINE } from './classic.js';

const FOLDER = 'dist/playground';

/** The chunks that gl-scene.full.js leaves out, by the playground's names for them. */
const DECODERS = { draco: 'formats-decoders-draco', basis: 'formats-decoders-basis' };

const read = (path) => readFileSync(path, 'utf8').trim();

function between(path, start, end) {
  const text = read(path);
  if (!text.startsWith(start) || !text.endsWith(end)) throw new Error(`${path} is not ${start}…${end}`);
  return text.slice(start.length, -end.length);
}

/** Download HTML needs the library as text, and a page on disk can load only scripts. */
const writeText = (name, text) =>
  writeFileSync(`${FOLDER}/${name}.js`, `document.currentScript.give(${JSON.stringify(text)})`);

function writeLibrary(moduleIds) {
  const licences = `gl-scene\n\n${read('LICENSE')}\n\n${notices(moduleIds)}`.replaceAll('*/', '* /');
  // Without its last two marks, so that the playground can add decoders to its table of chunks.
  writeText('library', `/*!\n${licences}*/\n${between('dist/gl-scene.full.js', '', '})')}`);
  for (const [name, chunk] of Object.entries(DECODERS))
    writeText(name, `'${chunk}':${between(`dist/chunks/${chunk}.js`, `${DEFINE}(`, ')')}`);
}

const helpData = () =>
  tagsOf(readManifest()).map(({ tagName, description, attributes = [] }) => ({
    tagName,
    description,
    attributes: attributes.map(({ name, description, default: initial, kind, values }) => ({
      name,
      description,
      default: initial,
      kind,
      values,
    })),
  }));

/** Makes the scripts of demo/playground.html and demo/embed.html. `libraryIds` are the modules in the library. */
export async function buildPlayground(libraryIds, isDev) {
  const { metafile } = await build({
    entryPoints: ['demo/playground/playground.ts', 'demo/playground/embed.ts'],
    outdir: FOLDER,
    bundle: true,
    minify: !isDev,
    target: 'es2022',
    metafile: true,
    legalComments: 'none',
    banner: {
      js: '/*! The licences of the bundled libraries are in THIRD-PARTY-NOTICES.txt, beside this file. */',
    },
    define: { MANIFEST_TAGS: JSON.stringify(helpData()) },
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync(`${FOLDER}/THIRD-PARTY-NOTICES.txt`, notices(bundled));
  writeLibrary(libraryIds);
}

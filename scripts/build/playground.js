import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { build } from 'esbuild';
import { BUILD_TARGET } from '../lib/browsers.js';
import { readManifest, tagsOf } from '../manifest/tags.js';
import { notices } from '../package/notices.js';
import { escapeNonAscii } from './script-text.js';

const FOLDER = 'dist/playground';

/** The playground's names for the decoders. Each is part of the path of its binary. */
const DECODERS = ['draco', 'basis'];

/** Download HTML needs the library as text, and a page on disk can load only scripts. */
const writeText = (name, text) =>
  writeFileSync(`${FOLDER}/${name}.js`, `document.currentScript.give(${JSON.stringify(text)})`);

/** The library comes without its end, so that the playground can put decoders and the video encoder before that. */
function writeLibrary({ start, encoder, decoders }, moduleIds) {
  const licence = readFileSync('LICENSE', 'utf8').trim();
  const licences = `gl-scene\n\n${licence}\n\n${notices(moduleIds)}`.replaceAll('*/', '* /');
  writeText('library', `/*!\n${licences}*/\n${escapeNonAscii(start)}`);
  writeText('encoder', escapeNonAscii(encoder));
  for (const name of DECODERS) {
    const chunks = decoders.filter(({ binaries }) => binaries.some((id) => relative('.', id).includes(name)));
    if (!chunks.length) throw new Error(`No ?base64 module has "${name}" in its path.`);
    writeText(name, escapeNonAscii(chunks.map(({ code }) => code).join('\n')));
  }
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

/** Makes the scripts of the demo's pages. `libraryIds` are the modules in `oneFile`. */
export async function buildPlayground(oneFile, libraryIds, isDev) {
  const { metafile } = await build({
    entryPoints: [
      'demo/playground/playground.ts',
      'demo/playground/embed.ts',
      'demo/playground/front-page.ts',
      'demo/viewer/viewer.ts',
    ],
    entryNames: '[name]',
    outdir: FOLDER,
    bundle: true,
    minify: !isDev,
    target: BUILD_TARGET,
    metafile: true,
    legalComments: 'none',
    banner: {
      js: '/*! The licences of the bundled libraries are in THIRD-PARTY-NOTICES.txt, beside this file. */',
    },
    define: { MANIFEST_TAGS: JSON.stringify(helpData()), LIBRARY_END: JSON.stringify(oneFile.end) },
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync(`${FOLDER}/THIRD-PARTY-NOTICES.txt`, notices(bundled));
  writeLibrary(oneFile, libraryIds);
}

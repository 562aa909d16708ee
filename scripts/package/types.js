import { appendFileSync } from 'node:fs';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { mustRun } from '../lib/setup.js';
import { tagsOf } from '../manifest/tags.js';

const docComment = (text) => (text ? `/** ${text.replace(/\s+/g, ' ').replaceAll('*/', '*\\/')} */\n  ` : '');

/** In JSX an attribute takes text or what its property takes, under either name. */
function jsxProps({ name, tagName, attributes = [], events = [] }) {
  const props = attributes.flatMap(({ name, fieldName, description }) =>
    [...new Set([name, fieldName])].map(
      (key) =>
        `${docComment(description)}'${key}'?: HTMLElementTagNameMap['${tagName}']['${fieldName}'] | string;`,
    ),
  );
  // React has its own names for the standard events, and takes those of a custom element as they are spelled.
  const listeners = events
    .filter(({ name }) => name.startsWith('gl-'))
    .map(
      ({ name, description }) =>
        `${docComment(description)}'on${name}'?: (event: HTMLElementEventMap['${name}']) => void;`,
    );
  return `export interface ${name}Props {\n  ${[...props, ...listeners].join('\n  ')}\n}`;
}

/** The tags implement internal interfaces with internal members. */
const withoutImplements = {
  name: 'without-implements',
  transform: (code) => code.replace(/^(export declare .*class .*) implements .* \{$/gm, '$1 {'),
};

/** The declarations of the public API as one text. What is `@internal` is left out. */
async function declarations() {
  const folder = '.cache/types';
  const flags = '--noEmit false --noCheck --declaration --emitDeclarationOnly --stripInternal --rootDir src';
  mustRun(process.execPath, ['node_modules/typescript/bin/tsc', ...flags.split(' '), '--outDir', folder]);
  appendFileSync(`${folder}/index.d.ts`, "import './elements/events.js';");
  const bundle = await rollup({
    input: `${folder}/index.d.ts`,
    external: ['@lit/reactive-element'],
    // Internal types, which the bundle drops, may refer to what was left out.
    shimMissingExports: true,
    plugins: [withoutImplements, dts()],
    onwarn() {},
  });
  return (await bundle.generate({})).output[0].code.replace(
    /^var _missingExportShim.*\n|_missingExportShim as \w+,? /gm,
    '',
  );
}

/** The package's type files, by name. */
export async function typeFiles(manifest) {
  const tags = tagsOf(manifest);
  const each = (line) => tags.map(line).join('\n');
  return {
    'index.d.ts': `${await declarations()}
declare global {
  interface HTMLElementTagNameMap {
${each(({ name, tagName }) => `    '${tagName}': ${name};`)}
  }
}
`,
    'jsx.d.ts': `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import './index.js';

type Tag<Element, Props> = Props & Omit<DetailedHTMLProps<HTMLAttributes<Element>, Element>, keyof Props>;

${each(jsxProps)}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${each(({ name, tagName }) => `      '${tagName}': Tag<HTMLElementTagNameMap['${tagName}'], ${name}Props>;`)}
    }
  }
}
`,
    'jsx.js': '// Only types.\nexport {};\n',
  };
}

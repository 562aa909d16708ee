import { readFileSync } from 'node:fs';
import { transform, transformSync } from 'esbuild';
import MagicString from 'magic-string';
import { parseAst } from 'rollup/parseAst';
import { BUILD_TARGET } from '../lib/browsers.js';
import { minifyGlsl } from './glsl.js';
import { walk } from './walk.js';

const tsconfigRaw = readFileSync('tsconfig.json', 'utf8');

const minifyCss = (texts) =>
  texts.length > 1
    ? texts.map((text) => text.replace(/\/\*[^]*?\*\//g, '').replace(/\s+/g, ' '))
    : [transformSync(texts[0], { loader: 'css', minify: true }).code.trim()];

const TEMPLATE_MINIFIERS = new Map([
  ['__glsl', minifyGlsl],
  ['__css', minifyCss],
  ['css', minifyCss],
]);

function minifyTemplate({ tag, quasi }, output) {
  const minify = TEMPLATE_MINIFIERS.get(tag.name);
  if (!minify) return;
  if (tag.name.startsWith('__')) output.remove(tag.start, tag.end);
  minify(quasi.quasis.map(({ value }) => value.cooked)).forEach((text, index) => {
    const { start, end } = quasi.quasis[index];
    if (end > start) output.update(start, end, text.replace(/[\\`]|\$\{/g, '\\$&'));
  });
}

/** Compiles TypeScript, and minifies the templates of GLSL and CSS, which are only text to terser. */
export async function compile(source, id) {
  // esbuild drops comments, so the mark passes through it as a tag.
  const marked = source.replace(/\/\* (glsl|css) \*\/\s*`/g, ' __$1`');
  const { code } = await transform(marked, {
    loader: 'ts',
    target: BUILD_TARGET,
    sourcefile: id,
    tsconfigRaw,
  });
  const output = new MagicString(code);
  walk(parseAst(code), (node) => node.type === 'TaggedTemplateExpression' && minifyTemplate(node, output));
  return output.toString();
}

export const typescript = () => ({
  name: 'typescript',
  transform: (source, id) => (id.endsWith('.ts') ? compile(source, id) : null),
  // A library may be written in a later edition. Lowered any earlier, its unused classes could not be dropped.
  async renderChunk(code, { moduleIds }, { format }) {
    if (!moduleIds.some((id) => id.includes('node_modules'))) return null;
    // Chunks share files, so esbuild's helpers need a scope of their own.
    return (await transform(code, { target: BUILD_TARGET, ...(format === 'amd' && { format: 'iife' }) }))
      .code;
  },
});

import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { transform, transformSync } from 'esbuild';
import MagicString from 'magic-string';
import { parseAst } from 'rollup/parseAst';
import { minifyGlsl } from './glsl.js';
import { walk } from './walk.js';

const tsconfigRaw = readFileSync('tsconfig.json', 'utf8');

/** WebGL's constants are fixed by its specification, and TypeScript's DOM types list their values. */
const GL_CONSTANTS = new Map(
  readFileSync('node_modules/typescript/lib/lib.dom.d.ts', 'utf8')
    .match(/^interface WebGL2?RenderingContextBase \{[^]*?^\}/gm)
    .flatMap((block) => [...block.matchAll(/readonly (\w+): (0x\w+|\d+);/g)])
    .map(([, name, value]) => [name, Number(value)]),
);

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

/** `gl.TRIANGLES` becomes 4. */
function inlineGlConstant({ object, property, computed, start, end }, output) {
  const isContext = (object.property ?? object).name === 'gl';
  if (isContext && !computed && GL_CONSTANTS.has(property.name)) {
    output.update(start, end, `(${GL_CONSTANTS.get(property.name)})`);
  }
}

/** The parts of esbuild's statement for a field with one decorator, if this is one. */
function fieldDecoration(statement) {
  const FIELD = 2;
  if (statement?.expression?.callee?.name !== '__decorateClass') return;
  const [{ elements }, target, key, kind] = statement.expression.arguments;
  if (kind.value === FIELD && elements.length === 1 && target.object)
    return { decorator: elements[0], target, key };
}

/** A class's field decorators become one table, which is shorter and needs no copy of esbuild's helper. */
function tabulateDecorators({ body }, output) {
  const classAt = (index) => fieldDecoration(body[index])?.target.object.name;
  body.forEach((statement, index) => {
    const type = classAt(index);
    if (!type) return;
    const { decorator, key } = fieldDecoration(statement);
    const opening = classAt(index - 1) === type ? '' : 'Object.entries({';
    const closing =
      classAt(index + 1) === type ? '' : `}).forEach(([key, decorate]) => decorate(${type}.prototype, key));`;
    output.update(statement.start, decorator.start, `${opening}${key.raw}: `);
    output.update(decorator.end, statement.end, `,${closing}`);
  });
}

/** Copies imported numbers into the importing module, which spares the first script an export for each. */
function inlineImportedNumbers({ source, specifiers, start, end }, output, id) {
  const file = resolve(dirname(id), source.value.replace(/\.js$/, '.ts'));
  if (!source.value.startsWith('.') || !specifiers.every(({ imported }) => imported) || !existsSync(file))
    return;
  const numbers = new Map(
    [...readFileSync(file, 'utf8').matchAll(/^export const (\w+) = ([-\d_.e]+);/gm)].map((match) =>
      match.slice(1),
    ),
  );
  const lines = specifiers.map(({ imported: { name }, local }) =>
    numbers.has(name)
      ? `const ${local.name} = ${numbers.get(name)};`
      : `import { ${name} as ${local.name} } from ${source.raw};`,
  );
  if (specifiers.some(({ imported }) => numbers.has(imported.name)))
    output.update(start, end, lines.join(''));
}

const REWRITES = {
  TaggedTemplateExpression: minifyTemplate,
  MemberExpression: inlineGlConstant,
  Program: tabulateDecorators,
  ImportDeclaration: inlineImportedNumbers,
};

/**
 * Compiles TypeScript, and shrinks what terser cannot: GLSL marked by a comment, CSS, constants, and the
 * properties in `renamed`, an object from name to short name.
 */
export async function compile(source, id, renamed) {
  // esbuild drops comments, so the mark passes through it as a tag.
  const marked = source.replace(/\/\* (glsl|css) \*\/\s*`/g, ' __$1`');
  const { code } = await transform(marked, { loader: 'ts', target: 'es2022', sourcefile: id, tsconfigRaw });
  const output = new MagicString(code);
  walk(parseAst(code), (node) => REWRITES[node.type]?.(node, output, id));
  if (!renamed) return output.toString();
  const mangleProps = new RegExp(`^(${Object.keys(renamed).join('|').replaceAll('$', '\\$')})$`);
  return (await transform(output.toString(), { mangleProps, mangleCache: renamed })).code;
}

export const typescript = (renamed) => ({
  name: 'typescript',
  transform: (source, id) => (id.endsWith('.ts') ? compile(source, id, renamed) : null),
});

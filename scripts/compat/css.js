import { generate, parse, walk } from '@eslint/css-tree';
import { isTooNew, mdn } from './support.js';

const UNITS = [
  [
    /^[dls]v(w|h|i|b|min|max)$/,
    (unit) => `viewport_percentage_units_${{ d: 'dynamic', l: 'large', s: 'small' }[unit[0]]}`,
  ],
  [/^cq/, () => 'container_query_length_units'],
  [/./, (unit) => unit],
];

/** MDN's names for what a node of a style sheet uses. */
function featuresOf(node, { declaration, rule }) {
  const { type, name } = node;
  if (type === 'Declaration') return [`properties.${node.property}`];
  if (type === 'Identifier' && declaration) return [`properties.${declaration.property}.${name}`];
  if (type === 'Function')
    return [`types.${name}`, ...Object.keys(mdn.css.types).map((kind) => `types.${kind}.${name}`)];
  if (type === 'Dimension')
    return [`types.length.${UNITS.find(([form]) => form.test(node.unit))[1](node.unit)}`];
  if (type === 'PseudoClassSelector' || type === 'PseudoElementSelector') return [`selectors.${name}`];
  if (type === 'NestingSelector' || (type === 'Rule' && rule && rule !== node)) return ['selectors.nesting'];
  if (type === 'Atrule') return [`at-rules.${name}`];
  if (type === 'Feature') return [`at-rules.media.${name.replace(/^(min|max)-/, '')}`];
  if (type === 'FeatureRange') return ['at-rules.media.range_syntax'];
  return [];
}

/** Whether an earlier declaration of the property serves browsers that drop this one. None drops one with a variable. */
function hasFallback({ declaration, block }) {
  if (!declaration || !block || /^--|var\(/.test(generate(declaration))) return false;
  return block.children.toArray().find(({ property }) => property === declaration.property) !== declaration;
}

/** What a style sheet, or a list of declarations, uses that the oldest browsers lack, as `{ feature, line }`. */
export function newCss(text) {
  const context = /^\s*[\w-]+\s*:[^{]*(;|$)/.test(text) ? 'declarationList' : 'stylesheet';
  const found = [];
  walk(parse(text, { context, positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === 'Atrule' && node.name === 'supports') return walk.skip;
    const around = { ...this, declaration: node.type === 'Declaration' ? node : this.declaration };
    for (const feature of featuresOf(node, around).map((name) => `css.${name}`))
      if (isTooNew(feature) && !hasFallback(around)) found.push({ feature, line: node.loc.start.line });
  });
  return found;
}

// Our tags use ReactiveElement for its controllers and batched updates. The classic builds leave out its styles, its
// reactive properties, its update methods and its support for old browsers. They start from Lit's readable source,
// and fail if a new version no longer fits. dist/index.js uses Lit as it is.
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import MagicString from 'magic-string';
import { walk } from './walk.js';

const UNUSED_METHODS = `addInitializer createProperty getPropertyDescriptor getPropertyOptions __prepare
  __attributeNameForProperty __saveInstanceProperties attributeChangedCallback __propertyToAttribute
  _$attributeToProperty _$changeProperty scheduleUpdate getUpdateComplete enableUpdating
  shouldUpdate willUpdate update updated firstUpdated __markUpdated
  finalize finalizeStyles createRenderRoot`.split(/\s+/);

/** Members of ReactiveElement that only Lit itself uses. */
const PRIVATE = /^(__|_\$did|isUpdatePending|enableUpdating|performUpdate)/;

/** For each file: the start of each statement or expression that changes, and what it becomes. */
const CUTS = {
  'reactive-element': {
    'const DEV_MODE': 'const DEV_MODE = false;',

    // Polyfills, and what Lit tells other copies of itself.
    'const polyfillSupport': '',
    'polyfillSupport?.(': '',
    '(global.reactiveElementVersions ??=': '',

    // Styles and the shadow root.
    'this.finalize()': '',
    'ReactiveElement.shadowRootOptions =': '',

    // Reactive properties.
    'const trustedTypes': '',
    'const emptyStringForBooleanAttribute': '',
    'export const defaultConverter': '',
    'const defaultPropertyDeclaration': '',
    'const { is,': 'const { is } = Object;',
    'Symbol.metadata ??=': '',
    'global.litPropertyMetadata ??=': '',
    'ReactiveElement[JSCompiler_renameProperty(': '',
    'ReactiveElement.elementStyles = []': '',
    'return (this.__attributeToPropertyMap': 'return [];',
    'this.__instanceProperties = undefined': '',
    'this.__reflectingProperty = null': '',
    'this._$changedProperties = new': '',
    'this.__saveInstanceProperties()': '',
    'this.constructor._initializers?.': '',
    'if (name !== undefined)': '',
    'useNewValue = false': 'useNewValue',

    // An update only calls the controllers' hostUpdated.
    'this.hasUpdated = false': '',
    'const result = this.scheduleUpdate()': 'this.performUpdate();',
    'if (result != null)': '',
    'if (!this.hasUpdated)': '',
    'let shouldUpdate': '',
    'const changedProperties': '',
    'try {\n            shouldUpdate': 'this.isUpdatePending = false;',
    'if (shouldUpdate)': 'this._$didUpdate();',
    'this.updated(': '',
    'this.getUpdateComplete()': 'this.__updatePromise',
  },
  'css-tag': {
    'export const supportsAdoptingStyleSheets': 'export const supportsAdoptingStyleSheets = true;',
    'if (safeToken !== constructionToken)': '',
    'const constructionToken': 'const constructionToken = undefined;',
    'const cacheable': 'const cacheable = false;',
    'const textFromCSSResult': 'const textFromCSSResult = String;',
  },
};

function cut(code, tree, cuts) {
  const output = new MagicString(code);
  const unmet = new Set([...Object.keys(cuts), ...(cuts === CUTS['css-tag'] ? [] : UNUSED_METHODS)]);
  let cutUpTo = 0;
  walk(tree, (node) => {
    if (node.start < cutUpTo || node.type === 'Program') return;
    const key =
      node.type === 'MethodDefinition'
        ? UNUSED_METHODS.find((name) => name === node.key.name)
        : Object.keys(cuts).find((start) => code.startsWith(start, node.start));
    if (!key) return;
    unmet.delete(key);
    output.update(node.start, (cutUpTo = node.end), cuts[key] ?? '');
  });
  if (unmet.size)
    throw new Error(`Lit has changed. Update scripts/build/lit.js for: ${[...unmet].join(', ')}`);
  return output.toString();
}

export const leanLit = () => ({
  name: 'lean-lit',
  async load(id) {
    const [, folder, file] = id.match(/(.*@lit.reactive-element.)(reactive-element|css-tag)\.js$/) ?? [];
    if (!file) return;
    const source = readFileSync(`${folder}development/${file}.js`, 'utf8');
    const code = cut(source, this.parse(source), CUTS[file]).replace(
      /JSCompiler_renameProperty\(('\w+'), \w+\)/g,
      '$1',
    );
    // The underscore keeps these short names apart from ours.
    const properties = new Set(code.match(/(?<=\.)[\w$]+/g));
    const names = [...properties].filter((name) => PRIVATE.test(name));
    const mangleCache = Object.fromEntries(
      names.map((name, index) => [name, `_${(index + 10).toString(36)}`]),
    );
    return (await transform(code, { mangleProps: PRIVATE, mangleCache })).code;
  },
});

// Finds uses of built-ins and web APIs by their types, since `x.at` and `x.ariaLabel` say nothing without the type of x.
import ts from 'typescript';
import { newCss } from './css.js';
import { browsersLacking, isTooNew, TABLES } from './support.js';

/** For each member's name, its features in all interfaces. */
const featuresByName = new Map();
for (const [path, table] of Object.entries(TABLES))
  for (const [owner, members] of Object.entries(table))
    for (const member of Object.keys(members)) {
      const name = member.replace(/_static$/, '');
      featuresByName.set(name, [...(featuresByName.get(name) ?? []), `${path}.${owner}.${member}`]);
    }

/** TypeScript's names for types, where MDN has others. */
const ALIASES = [
  [/Constructor$|^Readonly/, ''],
  [/^(Big)?(Ui|I|Floa)n?t\d+(Clamped)?Array$/, 'TypedArray'],
  [/^(\w+Iterator|IteratorObject)$/, 'Iterator'],
];

const firstKnown = (features) => features.find((feature) => browsersLacking(feature));
const inTables = (name) => Object.keys(TABLES).map((path) => `${path}.${name}`);
const globalFeature = (name) => firstKnown([...inTables(name), `api.Window.${name}`]);

/**
 * With no type to go by, a name counts if it is of several words and no interface has had it for long.
 * Bundles have no types at all, and their own names often match some web API's, so there only built-ins count.
 */
function featureByName(name, isTyped) {
  const features = featuresByName.get(name);
  if (!isTyped && !features.some((feature) => feature.startsWith('javascript.'))) return;
  return (/[a-z][A-Z]/.test(name) || name === 'role') && features?.every(isTooNew) ? features[0] : undefined;
}

/** Whether the code goes on without it: `a.b?.()`, `typeof b`. */
const isTested = (node) =>
  (node.parent.questionDotToken && node.parent.expression === node) || ts.isTypeOfExpression(node.parent);

function isInType(node) {
  return !!ts.findAncestor(
    node,
    (each) =>
      (ts.isTypeNode(each) && !ts.isExpressionWithTypeArguments(each)) || ts.isInterfaceDeclaration(each),
  );
}

class Finder {
  constructor(program) {
    this.program = program;
    this.checker = program.getTypeChecker();
  }

  isBuiltIn(symbol) {
    return symbol?.declarations?.some((each) =>
      this.program.isSourceFileDefaultLibrary(each.getSourceFile()),
    );
  }

  /** The names of a type and of all that it extends. */
  ownersOf(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap((each) => this.ownersOf(each));
    const { symbol, target = type } = this.checker.getApparentType(type);
    const name = ALIASES.reduce((text, alias) => text.replace(...alias), symbol?.name ?? '');
    return [name, ...(target.getBaseTypes() ?? []).flatMap((base) => this.ownersOf(base))];
  }

  member(receiver, name) {
    if (/^(self|window|globalThis)$/.test(receiver.getText())) return globalFeature(name);
    if (!featuresByName.get(name)?.some(isTooNew)) return;
    const type = this.checker.getNonNullableType(this.checker.getTypeAtLocation(receiver));
    const symbol = this.checker.getApparentType(type).getProperty(name);
    if (!symbol) return featureByName(name, receiver.getSourceFile().fileName.endsWith('.ts'));
    if (!this.isBuiltIn(symbol)) return;
    const statics = inTables(`${receiver.getText()}.${name}`).flatMap((feature) => [
      `${feature}_static`,
      feature,
    ]);
    return firstKnown([...statics, ...this.ownersOf(type).flatMap((owner) => inTables(`${owner}.${name}`))]);
  }

  /** A key of an object that `Object.assign` copies, or that a function takes as its options. */
  key({ name, parent: object }) {
    const call = ts.findAncestor(object, (each) => ts.isCallOrNewExpression(each) || ts.isStatement(each));
    if (!call?.arguments || !name.text) return;
    const callee = call.expression.getText();
    if (callee === 'Object.assign') return this.member(call.arguments[0], name.text);
    const called = callee.split('.').at(-1);
    const places = [...inTables(called), ...(featuresByName.get(called) ?? [])];
    return firstKnown(
      places.flatMap((place) => [`${place}.options_${name.text}_parameter`, `${place}.${name.text}_option`]),
    );
  }

  featureOf(node) {
    if (ts.isPropertyAccessExpression(node)) return this.member(node.expression, node.name.text);
    if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) return this.key(node);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
      return this.member(node.parent, (node.propertyName ?? node.name).getText());
    if (ts.isNewExpression(node) && ts.isIdentifier(node.expression))
      return firstKnown(inTables(`${node.expression.text}.${node.expression.text}`));
    if (ts.isIdentifier(node) && node.parent.name !== node && isTooNew(globalFeature(node.text) ?? ''))
      return this.isBuiltIn(this.checker.getSymbolAtLocation(node)) ? globalFeature(node.text) : undefined;
    if (
      (ts.isRegularExpressionLiteral(node) ||
        ts.isStringLiteralLike(node) ||
        ts.isTemplateLiteralToken(node)) &&
      /\(\?<[=!]/.test(node.text)
    )
      return 'javascript.regular_expressions.lookbehind_assertion';
    if (
      ts.isCallExpression(node) &&
      /\.addEventListener$/.test(node.expression.getText()) &&
      node.arguments[0]?.text
    )
      return (
        this.member(node.expression.expression, `${node.arguments[0].text}_event`) ??
        this.event(node.arguments[0].text)
      );
  }

  event(type) {
    const features = featuresByName.get(`${type}_event`);
    return features?.every(isTooNew) ? features[0] : undefined;
  }
}

const textOf = (literal) =>
  literal.text ??
  [literal.head, ...literal.templateSpans.map((span) => span.literal)].map(({ text }) => text).join('0');

/** The CSS in a node: a marked template, a media query, or a value for `style`. */
function cssOf(node) {
  if (!ts.isStringLiteralLike(node) && !ts.isTemplateExpression(node)) return;
  const { parent } = node;
  const comment = node.getFullText().slice(0, node.getLeadingTriviaWidth());
  if (parent.tag?.getText() === 'css' || comment.includes('/* css */')) return textOf(node);
  if (ts.isCallExpression(parent) && /\bmatchMedia$/.test(parent.expression.getText()))
    return `@media ${textOf(node)}{}`;
  const property = ts.isBinaryExpression(parent) && /\.style\.(\w+)$/.exec(parent.left.getText())?.[1];
  if (property === 'cssText') return textOf(node);
  if (property) return `${property.replace(/[A-Z]/g, '-$&').toLowerCase()}:${textOf(node)}`;
}

/** What these scripts use that the oldest browsers lack, as `{ file, line, feature }`. */
export function newFeaturesIn(files) {
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    types: [],
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
  });
  const finder = new Finder(program);
  const found = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    (function visit(node) {
      const feature = finder.featureOf(node);
      if (feature && isTooNew(feature) && !isTested(node) && !isInType(node))
        found.push({
          file,
          line: lineOf(node),
          feature,
        });
      const css = cssOf(node);
      for (const { feature, line } of css ? newCss(css) : [])
        found.push({ file, line: lineOf(node) + line - 1, feature });
      ts.forEachChild(node, visit);
    })(source);
  }
  return found;
}

// Finds the property names that only our own code can see, and gives each a short one. A name is shortened
// everywhere or nowhere, so one use that might be seen from outside, or by a computed key, keeps it as it is.
import ts from 'typescript';

const LETTERS = [...'etsnoirahlcdpfmgywbxkuvzjqETSNOIRAHLCDPFMGYWBXKUVZJQ'];
const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

/** The first script has a size budget, so its names get the shortest spellings. */
const FIRST_SCRIPT_WEIGHT = 1000;

const isOurs = (node) => !node.getSourceFile().isDeclarationFile;
const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);
const isHidden = (member) =>
  ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'internal');
const withoutCasts = (node) =>
  ts.isAssertionExpression(node) || ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)
    ? withoutCasts(node.expression)
    : node;
const partsOf = (type) => (type.isUnionOrIntersection() ? type.types.flatMap(partsOf) : [type]);

class Survey {
  /** How often each property name is used. */
  uses = new Map();
  /** What a use in the present file counts for. */
  weight = 1;
  /** Why each name must stay. */
  kept = new Map();
  /** Names on our elements, where frameworks and pages put properties too. */
  onElements = new Set();
  #published = new Set();

  constructor(checker) {
    this.checker = checker;
  }

  keep(name, reason) {
    if (!this.kept.has(name)) this.kept.set(name, reason);
  }

  propertiesOf(type) {
    return type ? partsOf(type).flatMap((part) => this.checker.getApparentType(part).getProperties()) : [];
  }

  typeOf(node) {
    return this.checker.getTypeAtLocation(node);
  }

  /** Counts a use of a name on a value of `type`. It may change only if we declare it there. */
  use(name, type) {
    if (!name || !ts.isIdentifier(name)) return;
    this.uses.set(name.text, (this.uses.get(name.text) ?? 0) + this.weight);
    const declarations = (type ? partsOf(type) : []).flatMap(
      (part) => this.checker.getApparentType(part).getProperty(name.text)?.declarations ?? [],
    );
    if (
      !declarations.length ||
      !declarations.every((node) => isOurs(node) && (isMember(node) || ts.isObjectLiteralElement(node)))
    ) {
      this.keep(name.text, declarations.some((node) => !isOurs(node)) ? 'foreign' : 'undeclared');
    }
  }

  /** Keeps every name that a user can reach from a value of this type. */
  publish(type) {
    for (const part of partsOf(type)) {
      if (this.#published.has(part) || !(part.flags & ts.TypeFlags.Object)) continue;
      this.#published.add(part);
      if (part.objectFlags & ts.ObjectFlags.Reference) {
        this.checker.getTypeArguments(part).forEach((argument) => this.publish(argument));
      }
      if (part.symbol?.declarations?.some((node) => !isOurs(node)) && !part.aliasSymbol) continue;
      for (const signature of part.getCallSignatures()) {
        this.publish(signature.getReturnType());
        signature.parameters.forEach((parameter) => this.publish(this.checker.getTypeOfSymbol(parameter)));
      }
      for (const property of part.getProperties()) {
        if (!property.declarations?.some((node) => isOurs(node) && !isHidden(node))) continue;
        this.keep(property.name, 'public');
        this.publish(this.checker.getTypeOfSymbol(property));
      }
    }
  }

  visitClass(node) {
    const type = this.checker.getDeclaredTypeOfSymbol(this.typeOf(node).symbol);
    for (const base of node.heritageClauses?.flatMap(({ types }) => types) ?? []) {
      const inherited = [base, base.expression].flatMap((side) => this.propertiesOf(this.typeOf(side)));
      for (const { name, declarations } of inherited)
        if (!declarations?.every(isOurs)) this.keep(name, 'foreign');
    }
    if (!type.getProperty('localName')) return;
    for (const { name } of type.getProperties()) this.onElements.add(name);
    this.publish(type);
  }

  /** An object of ours that goes to the browser or a library keeps the names that those read, and as a table all. */
  visitHandover(node) {
    const given = this.propertiesOf(this.typeOf(node)).filter(({ declarations }) =>
      declarations?.some(isOurs),
    );
    if (!given.length) return;
    const wanted = this.checker.getContextualType(node);
    if (wanted && partsOf(wanted).some((part) => part.getStringIndexType())) this.keepAllOf(node, 'computed');
    for (const { name, declarations } of this.propertiesOf(wanted)) {
      if (declarations && !declarations.every(isOurs)) this.keep(name, 'foreign');
    }
  }

  keepAllOf(node, reason, type = this.typeOf(withoutCasts(node))) {
    // Code that goes through an element's keys is after those that others put there, or its public ones.
    if (this.propertiesOf(type).some(({ name }) => name === 'localName')) return;
    for (const { name, declarations } of this.propertiesOf(type)) {
      if (declarations?.some(isOurs)) this.keep(name, reason);
    }
  }

  visit(node, file) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) this.use(node.name, this.typeOf(node.expression));
    else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent) && !node.dotDotDotToken) {
      this.use(node.propertyName ?? node.name, this.typeOf(parent));
    } else if (parent && ts.isObjectLiteralExpression(parent)) {
      this.use(node.name, this.checker.getContextualType(parent) ?? this.typeOf(parent));
      if (node.name && ts.isStringLiteral(node.name)) this.keep(node.name.text, 'string');
      if (file.includes('src/formats/') || file.includes('/catalog')) this.keep(node.name?.text, 'foreign');
      if (node.name?.text === 'detail') this.publish(this.typeOf(node.name));
    } else if (parent && isMember(node) && node.name?.text) {
      // Such types describe data from outside: files, decoders, and what a cast says of a foreign object.
      const isForeign =
        file.includes('src/formats/') ||
        ts.findAncestor(parent, ts.isAssertionExpression)?.type.pos <= node.pos;
      if (isForeign || !ts.isIdentifier(node.name)) this.keep(node.name.text, 'foreign');
    }

    if (ts.isExpression(node) && this.checker.getContextualType(node)) this.visitHandover(node);
    if (ts.isClassLike(node)) this.visitClass(node);
    else if (ts.isNamespaceImport(node)) this.keepAllOf(node.name, 'export');
    else if (ts.isForInStatement(node)) this.keepAllOf(node.expression, 'listed');
    else if (ts.isElementAccessExpression(node)) {
      for (const key of partsOf(this.typeOf(node.argumentExpression))) {
        if (key.isStringLiteral()) this.keep(key.value, 'computed');
        else if (!(key.flags & ts.TypeFlags.NumberLike)) this.keepAllOf(node.expression, 'computed');
      }
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword) {
      if (ts.isStringLiteral(node.left)) this.keep(node.left.text, 'string');
      else this.keepAllOf(node.right, 'computed');
    } else if (ts.isCallOrNewExpression(node)) {
      const callee = node.expression.getText();
      // A module's exports are not renamed, whatever interface it is later read through.
      if (callee === 'import') this.keepAllOf(node, 'export', this.checker.getAwaitedType(this.typeOf(node)));
      for (const argument of node.arguments ?? []) {
        if (/^(Object\.(keys|entries)|JSON\.stringify)$/.test(callee)) this.keepAllOf(argument, 'listed');
      }
      // Its first argument takes the names of the others, whatever its type says.
      if (callee === 'Object.assign') {
        if (this.typeOf(node.arguments[0]).getStringIndexType())
          node.arguments.forEach((from) => this.keepAllOf(from, 'computed'));
        for (const { name, declarations } of this.propertiesOf(this.typeOf(node.arguments[0]))) {
          if (
            !declarations?.every(isOurs) &&
            node.arguments.slice(1).some((from) => this.typeOf(from).getProperty(name))
          )
            this.keep(name, 'foreign');
        }
      }
    } else if (ts.isStringLiteralLike(node)) {
      // Where only certain strings fit, they may well be keys.
      const wanted = this.checker.getContextualType(node);
      const isChoice = wanted && partsOf(wanted).some((part) => part.isStringLiteral());
      if (isChoice || /^(Reflect\.|Object\.)|hasOwn/.test(parent.expression?.getText()))
        this.keep(node.text, 'string');
    }
    ts.forEachChild(node, (child) => this.visit(child, file));
  }
}

/** A file and all that it imports at once, types aside. */
function staticImports(file, checker, found = new Set()) {
  if (!file || found.has(file) || !isOurs(file)) return found;
  found.add(file);
  for (const { importClause, moduleSpecifier } of file.statements.filter(ts.isImportDeclaration))
    if (!importClause?.isTypeOnly)
      staticImports(checker.getSymbolAtLocation(moduleSpecifier)?.valueDeclaration, checker, found);
  return found;
}

/** Gives `renamed`, an object from name to short name, and `kept`, the uses and reason of each name that stays. */
export function privateNames() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(fileNames, options);
  const survey = new Survey(program.getTypeChecker());
  // The language itself reads these.
  for (const name of [
    'length',
    'then',
    'next',
    'done',
    'value',
    'toString',
    'valueOf',
    'toJSON',
    'handleEvent',
  ])
    survey.keep(name, 'foreign');
  const first = staticImports(program.getSourceFile('src/index.ts'), survey.checker);
  for (const file of program.getSourceFiles().filter(isOurs)) {
    survey.weight = first.has(file) ? FIRST_SCRIPT_WEIGHT : 1;
    survey.visit(file, file.fileName);
  }

  const { uses, kept, onElements } = survey;
  const byUse = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a) || (a < b ? -1 : 1));
  const isFree = (name) => !uses.has(name) && !kept.has(name);
  const plain = SHORT_NAMES.filter(isFree);
  const marked = SHORT_NAMES.map((name) => `$${name}`).filter(isFree);
  const renamed = byUse
    .filter((name) => !kept.has(name) && name.length > 2)
    .map((name) => [name, (onElements.has(name) ? marked : plain).shift()]);
  return {
    renamed: Object.fromEntries(renamed),
    kept: byUse
      .filter((name) => kept.has(name))
      .map((name) => ({ name, uses: uses.get(name), reason: kept.get(name) })),
  };
}

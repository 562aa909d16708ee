import { fault, type Fault } from '../problems/fault.js';
import { isFamily } from '../scene/copies.js';
import { COPIES } from '../scene/dirty.js';
import { MeshNode } from '../scene/nodes.js';
import { parse, type Kind } from '../values/parse.js';
import { USES_INSTANCE, USES_SURFACE, usesOf, type Parsed } from '../values/value.js';
import { newDeclaration, type Declaration } from './attribute.js';
import { AWAITED_COLUMNS, nameCopies, noteNeedOfCopies, outerNames, passNamesOn } from './copy-names.js';
import type { GlElement } from './element.js';
import type { SubjectName } from './slots.js';
import { subjects } from './subjects.js';

/** Why a value is read: the author set it, an input in it changed, or its tag came to a new place. */
export type Cause = 'author' | 'input' | 'move';

/** The faults of text that the algebra may be able to read. */
const BEYOND_EVERYDAY = /^(syntax|unknown-|bad-input)/;
/** The faults that a reader's text has while it is half typed. */
const HALF_TYPED = /^(bad-input|wrong-count|mixed-sizes|cycle)/;

const UNSET: Parsed<unknown> = {};

const subjectsFor = (needs: NonNullable<Declaration['needs']>, value: unknown): SubjectName[] =>
  (!!value && (typeof needs === 'string' ? [needs] : needs(value as never))) || [];

/**
 * A tag's attributes and properties. A change is parsed and written straight to the tag's node, since Lit's
 * asynchronous update would cost more than the rest of a frame.
 */
export class Markup {
  /** What was set, by property name. */
  readonly raw: Record<string, unknown> = {};
  /** Whether the tag is in the page. Until then, nothing is parsed. */
  live = false;
  /** The input names in each of its values. */
  declare inputNames?: Map<Declaration, string[]>;
  /** Hears of all that is set, for the tags that repeat this one. */
  declare echo?: (declaration: Declaration) => void;
  /** What was set since it was last in the page. Before the first time, that is everything. */
  private unread?: Set<string> | null;
  /** What waits for the algebra. */
  declare postponed?: Map<Declaration, Cause>;

  /** `declarations` go by property name and by attribute name. */
  constructor(
    private readonly tag: GlElement,
    public declarations: Map<string, Declaration>,
  ) {}

  /** The declaration of one of the tag's own attributes. */
  declarationOf(attribute: string): Declaration | undefined {
    const declaration = this.declarations.get(attribute);
    return declaration?.attribute === attribute ? declaration : undefined;
  }

  write(declaration: Declaration, raw: unknown): void {
    this.raw[declaration.name] = raw;
    this.echo?.(declaration);
    if (this.live) {
      this.read(declaration, 'author');
      if (declaration.dirty & COPIES && nameCopies(this.tag)) this.readAll(true);
    } else if (this.unread !== undefined) (this.unread ??= new Set()).add(declaration.name);
  }

  /** Reads text as if it were a declared attribute of this one tag. Equal text is not read again. */
  declare(name: string, attribute: string, kind: Kind<unknown>, text: unknown): void {
    const known = this.declarations.get(name);
    if (known?.kind === kind && this.raw[name] === text) return;
    const declaration = newDeclaration(name, attribute, kind);
    if (known) return this.write(Object.assign(known, declaration), text);
    this.declarations = new Map(this.declarations).set(name, declaration);
    this.write(declaration, text);
  }

  /** `renamed` says that the names of its copies have just changed. */
  readAll(renamed = false): void {
    const { unread, tag, raw, declarations } = this;
    this.unread = null;
    // The other attributes may use its names.
    if ('index' in raw) this.read(declarations.get('index')!, 'move');
    if ('index' in raw || 'count' in raw || 'data' in raw || tag.node.copyNames || outerNames(tag))
      renamed = nameCopies(tag) || renamed;
    for (const name in raw)
      this.read(declarations.get(name)!, unread === undefined || unread?.has(name) ? 'author' : 'move');
    if (renamed) passNamesOn(tag);
  }

  readPostponed(): void {
    for (const [declaration, cause] of this.postponed ?? []) this.read(declaration, cause);
  }

  /** Parses one attribute into the node. A bad value gives a fault and the default, or from a reader the last good one. */
  read(declaration: Declaration, cause: Cause): Fault | undefined {
    const { name, kind, initial } = declaration;
    const { tag } = this;
    const { owner } = tag;
    const raw = this.raw[name];
    const copyNames = declaration.outer ? outerNames(tag) : tag.node.copyNames;
    const parsed = raw == null ? UNSET : parse(kind, raw, owner.readInput, subjects.algebra, copyNames);
    let wrong = parsed.fault ?? this.misuse(declaration, usesOf(parsed.value), copyNames);
    const value = !wrong ? parsed.value : initial === undefined ? null : undefined;
    const keepsLast = cause === 'input' && wrong && HALF_TYPED.test(wrong.code);

    if (parsed.inputs) {
      (this.inputNames ??= new Map()).set(declaration, parsed.inputs);
      owner.inputs!.users.add(tag);
      // The input may be further down the page.
      if (document.readyState === 'loading') wrong = undefined;
    } else this.inputNames?.delete(declaration);
    if (this.postponed?.delete(declaration)) tag.driver?.lintTrigger.recombined.add(tag);
    if (wrong && this.waitsForMeaning(declaration, cause, wrong, copyNames)) wrong = undefined;
    if (parsed.builtIns) tag.driver?.lintTrigger.noteBuiltIns(parsed.builtIns);
    if (wrong || owner.problems.faults.size) {
      tag.report(name + ' result');
      tag.report(name, wrong, cause !== 'input');
    }
    if (!keepsLast) this.apply(declaration, value, cause, copyNames);
    return wrong;
  }

  /** Whether a table's columns or the algebra, which it then asks for, may yet make sense of a faulty text. */
  private waitsForMeaning(
    declaration: Declaration,
    cause: Cause,
    { code }: Fault,
    copyNames?: string[],
  ): boolean {
    if (!BEYOND_EVERYDAY.test(code)) return false;
    if (copyNames?.includes(AWAITED_COLUMNS)) return true;
    if (subjects.algebra) return false;
    (this.postponed ??= new Map()).set(declaration, cause);
    this.tag.need('algebra');
    return true;
  }

  private apply(declaration: Declaration, value: unknown, cause: Cause, copyNames?: string[]): void {
    const { name, dirty, needs } = declaration;
    const { tag } = this;
    const { node } = tag;
    // A script's new numbers, which may come in every frame, make no attribute lose its effect.
    if (cause === 'move' || typeof value !== 'object' || !Object.hasOwn(node.values, name))
      tag.driver?.lintTrigger.recombined.add(tag);
    // Rows that lack a value which a formula uses are left out, and its work counts for each copy.
    const recounts = copyNames && usesOf(value) | usesOf(Reflect.get(node.values, name));
    node.set(name, value, recounts ? dirty | COPIES : dirty, dirty);
    if (dirty & COPIES || isFamily(node as MeshNode)) noteNeedOfCopies(tag);
    if (needs) {
      // What it will need can come along with the algebra, and not a round trip later.
      const isAwaited = typeof needs === 'string' && this.postponed?.has(declaration);
      tag.needFor(name, subjectsFor(needs, isAwaited || value));
    }
    tag.applied(name, cause);
    tag.refresh();
  }

  /** The fault of a formula with names that mean nothing in this attribute. */
  private misuse({ mayUse, outer }: Declaration, uses: number, copyNames?: string[]): Fault | undefined {
    if (uses & USES_SURFACE & ~mayUse) return fault('no-surface');
    if (!(uses & USES_INSTANCE)) return;
    const { node } = this.tag;
    const perInstance =
      node instanceof MeshNode && !outer
        ? mayUse & USES_INSTANCE
        : // A texture or a shader is shared by the copies of its mesh.
          copyNames && !(node.parent instanceof MeshNode);
    if (!perInstance) return fault('no-copies');
  }
}

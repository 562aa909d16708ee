import { MATERIAL_DATA, REDRAW, TRANSFORM } from '../scene/dirty.js';
import { parse, type Kind } from '../values/parse.js';
import { USES_INSTANCE } from '../values/value.js';
import type { GlElement } from './element.js';
import type { SubjectName } from './slots.js';

/** What a property takes where its attribute takes one number, or a formula for one. */
export type NumberInput = number | string;
/** What a property takes where its attribute takes several numbers, or a colour. */
export type VectorInput =
  string | number | ArrayLike<number | string> | readonly ArrayLike<number | string>[];
export type SwitchInput = boolean | string;

interface Options<Value> {
  /** What a change makes dirty: only the picture unless given. */
  dirty?: number;
  /** The subject that it needs once it is set, or those that one value needs. */
  needs?: SubjectName | ((value: Value) => SubjectName[] | false | undefined);
  /** What a mesh's formula may depend on: `USES_INSTANCE`, `USES_SURFACE`. A matrix or material data has the first anyway. */
  mayUse?: number;
  /** Whether it is worked out before the tag's own copies, and so sees only those around the tag. */
  outer?: boolean;
  /** What the property reads as, where that is not always what was set. */
  current?(tag: GlElement): unknown;
}

export interface Declaration extends Options<never> {
  name: string;
  attribute: string;
  kind: Kind<unknown>;
  initial?: unknown;
  dirty: number;
  mayUse: number;
}

/** Every field is there, so that all declarations have one layout for the code that reads thousands of them. */
export const newDeclaration = (
  name: string,
  attribute: string,
  kind: Kind<unknown>,
  initial?: unknown,
  options: Options<never> = {},
): Declaration => {
  const { dirty = REDRAW, needs, mayUse = 0, outer = false, current } = options;
  const perInstance = dirty & (TRANSFORM | MATERIAL_DATA) && USES_INSTANCE;
  return { name, attribute, kind, initial, dirty, needs, mayUse: mayUse | perInstance, outer, current };
};

/** The name, if the tag's node has a value of that name that can hold this type. */
type Fitting<Values, Name, Value> = Name extends keyof Values
  ? [Value] extends [Values[Name]]
    ? Name
    : never
  : never;

/**
 * Declares an attribute and its property, once: how it is read, its default, what a change makes dirty,
 * and the subjects that it loads. The manifest and the reference are generated from these declarations.
 */
export const attribute =
  <Value>(kind: Kind<Value>, initial?: unknown, options?: Options<NonNullable<Value>>) =>
  <Tag extends GlElement, Name extends string>(
    prototype: Tag,
    name: Name & NoInfer<Fitting<Tag['node']['values'], Name, Value>>,
  ): void => {
    const type = prototype.constructor as typeof GlElement;
    const attribute = (name as string).replace(/[A-Z]/g, '-$&').toLowerCase();
    const declaration = newDeclaration(name, attribute, kind, initial, options);
    type.declarations = new Map(type.declarations).set(name, declaration).set(attribute, declaration);
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: GlElement) {
        const raw = declaration.current?.(this) ?? this.markup.raw[name] ?? initial;
        // A bare switch is an empty string, which would read as false.
        return typeof initial === 'boolean' && raw === '' ? true : raw;
      },
      set(this: GlElement, raw: unknown) {
        this.markup.write(declaration, raw);
      },
    });
  };

const defaultsByType = new Map<typeof GlElement, object>();

/** The parsed defaults of a kind of tag. */
export function defaultsOf(type: typeof GlElement): object {
  if (!defaultsByType.has(type)) {
    const defaults: Record<string, unknown> = { ...(type.drawnAs && defaultsOf(type.drawnAs)) };
    for (const { name, kind, initial } of type.declarations.values())
      defaults[name] = initial === undefined ? initial : parse(kind, initial, () => undefined).value;
    defaultsByType.set(type, defaults);
  }
  return defaultsByType.get(type)!;
}

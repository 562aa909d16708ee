import { REDRAW } from '../scene/dirty.js';
import { parse, type Kind } from '../values/parse.js';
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
  /** What the property reads as, where that is not always what was set. */
  current?(tag: GlElement): unknown;
}

export interface Declaration extends Options<never> {
  name: string;
  attribute: string;
  kind: Kind<unknown>;
  initial?: unknown;
  dirty: number;
}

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
    const declaration: Declaration = { name, attribute, kind, initial, dirty: REDRAW, ...options };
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

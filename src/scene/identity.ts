const ids = new WeakMap<object, number>();
let lastId = 0;

/** A number that stands for an object in a key. */
export function idOf(object: object): number {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object)!;
}

/**
 * Equal for records of one type whose fields are equal. Lists go by their items, and other objects by identity.
 * Every field must be there, if only as `undefined`.
 */
export const keyOf = (record: object): string =>
  Object.values(record)
    .map((value) => (typeof value === 'object' && value && !Array.isArray(value) ? idOf(value) : `${value}`))
    .join('|');

const living = new Map<string, WeakRef<object>>();
const sweeper = new FinalizationRegistry<string>((key) => living.get(key)?.deref() || living.delete(key));

/** One object for each key, for the whole page, for as long as something uses it. */
export function shared<T extends object>(key: string, make: () => T): T {
  let value = living.get(key)?.deref() as T | undefined;
  if (!value) {
    living.set(key, new WeakRef((value = make())));
    sweeper.register(value, key);
  }
  return value;
}

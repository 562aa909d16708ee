/** Makes a store that keeps one result for each owner, for as long as its inputs stay the same. */
export function memo<T>(): (owner: object, inputs: unknown[], make: () => T) => T {
  const kept = new WeakMap<object, [unknown[], T]>();
  return (owner, inputs, make) => {
    let last = kept.get(owner);
    if (!last?.[0].every((input, k) => input === inputs[k])) kept.set(owner, (last = [inputs, make()]));
    return last[1];
  };
}

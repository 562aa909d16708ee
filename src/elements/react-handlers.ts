/** React listens at its root, and keeps a tag's handlers in a property of the tag. */
export function hasReactHandler(tag: EventTarget, name: RegExp): boolean {
  const props = Object.keys(tag).find((key) => key.startsWith('__reactProps'));
  return !!props && name.test(`${Object.keys(Reflect.get(tag, props))}`);
}

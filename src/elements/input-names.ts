import { INPUTS } from './find-input.js';

/** Every name by which a tag's values could use an input, for a message's "did you mean". */
export function inputNamesAround(element: Element): string[] {
  const root = element.getRootNode() as ShadowRoot;
  const names = [...root.querySelectorAll(INPUTS)].flatMap((input) => [
    (input as HTMLInputElement).name?.replace(/\s*\([^]*/, '') ?? '',
    input.id,
  ]);
  return [
    ...names.filter((name) => name),
    ...(root.host instanceof Element ? inputNamesAround(root.host) : []),
  ];
}

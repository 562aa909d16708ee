import type { Fault } from '../problems/fault.js';
import type { GlElement } from './element.js';

export const INPUTS = 'input, select, gl-slider, gl-let, gl-handle, gl-steps';

export type Input = HTMLInputElement | HTMLSelectElement | GlElement;

/** The event that tells formulas of the new value of one of our tags. It is not for pages. */
export const VALUE_EVENT = 'gl-value';

/** Returns the faults of the attributes that read the new value. */
export function announceValue(input: Element): Fault[] {
  const detail: Fault[] = [];
  input.dispatchEvent(new CustomEvent(VALUE_EVENT, { detail, bubbles: true, composed: true }));
  return detail;
}

/** The inputs with this name or id under an ancestor, and the functions of that name. */
function named(ancestor: ParentNode, name: string): Input[] {
  const text = CSS.escape(name);
  const selectors = `[name="${text}"],[id="${text}"],[name^="${text}("],[name^="${text} ("]`;
  return [...ancestor.querySelectorAll<Input>(`:is(${INPUTS}):is(${selectors})`)];
}

/** In the closest ancestor that holds a match: the first after the scene's start tag, else the last before it. */
export function findInput(scene: Element, name: string): Input[] {
  for (let anchor: Element | undefined = scene; anchor; anchor = (anchor.getRootNode() as ShadowRoot).host) {
    const all = named(anchor.getRootNode() as Document, name);
    for (let ancestor: Node | null = all.length ? anchor : null; ancestor; ancestor = ancestor.parentNode) {
      const matches = all.filter((input) => ancestor!.contains(input));
      const follows = (input: Input): number =>
        anchor!.compareDocumentPosition(input) & Node.DOCUMENT_POSITION_FOLLOWING;
      const input = matches.find(follows) ?? matches.at(-1);
      if (input)
        return isRadio(input)
          ? matches.filter((other) => isRadio(other) && other.form === input.form)
          : [input];
    }
  }
  return [];
}

const isRadio = (input: Input): input is HTMLInputElement => (input as HTMLInputElement).type === 'radio';

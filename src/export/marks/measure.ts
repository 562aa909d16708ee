/** Turns a rectangle of the window into the left, top, width and height of a mark. */
export type Measure = (rectangle: DOMRectReadOnly) => number[];

/** A computed length in pixels, or a percentage of `whole`. Anything else is 0. */
export const lengthOf = (value: string, whole = 0): number =>
  (value.endsWith('%') ? (parseFloat(value) * whole) / 100 : parseFloat(value)) || 0;

export const SIDES = ['top', 'right', 'bottom', 'left'];

/** The lengths of a property such as `padding-*`, clockwise from the top. */
export const sidesOf = (style: CSSStyleDeclaration, property: string): number[] =>
  SIDES.map((side) => lengthOf(style.getPropertyValue(property.replace('*', side))));

export const inset = ([x, y, width, height]: number[], [top, right, bottom, left]: number[]): number[] => [
  x + left,
  y + top,
  width - left - right,
  height - top - bottom,
];

export const contentBox = (box: number[], style: CSSStyleDeclaration): number[] =>
  inset(inset(box, sidesOf(style, 'border-*-width')), sidesOf(style, 'padding-*'));

/** The children as they are shown: those of a shadow root, and what a slot was given. */
export function shownChildren(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** A label that was not closed holds those that follow, which have points of their own. */
export const isPinned = ({ localName }: Element): boolean => ['gl-label', 'gl-handle'].includes(localName);

interface Shadow {
  color: string;
  /** Across, down, the blur and any spread. */
  lengths: number[];
  isInset: boolean;
}

/** The parts of a computed `box-shadow` or `text-shadow`, which start with their colours. */
export const shadowsOf = (value: string): Shadow[] =>
  [...value.matchAll(/([\w-]+\([^)]*\))([^,]*)/g)].map(([, color, rest]) => ({
    color,
    lengths: rest.trim().split(' ').map(parseFloat),
    isInset: rest.includes('inset'),
  }));

/** Whether a computed colour leaves nothing to draw. */
export const isClear = (color: string): boolean => /^$|^transparent|^rgba\(.*, 0\)|\/ 0\)/.test(color);

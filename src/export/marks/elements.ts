import type { Mark } from '../../elements/marks.js';
import { boxMarks, outline } from './boxes.js';
import { drawingMark, pixelMarks } from './images.js';
import { ruleMarks, tokenMarks } from './math.js';
import { contentBox, isPinned, lengthOf, shownChildren, type Measure } from './measure.js';
import { pseudoMarks } from './pseudo.js';
import { textIn, textMarks } from './text.js';

// HTML is drawn from its layout. A `<foreignObject>` would lose the page's fonts, and show in no drawing program.

const MATHML = 'http://www.w3.org/1998/Math/MathML';
/** Content in a box this small is there for screen readers alone. */
const SPECK = 1;

/** What a style does to a box besides moving it, if anything. */
function turnOf(style: CSSStyleDeclaration): DOMMatrix | undefined {
  const given = (name: string): string => style.getPropertyValue(name).replace('none', '');
  const [across = 1, down = across] = given('scale').split(' ').filter(Boolean).map(Number);
  const matrix = new DOMMatrix()
    .rotate(parseFloat(given('rotate')) || 0)
    .scale(across, down)
    .multiply(new DOMMatrix(given('transform')));
  return matrix.a === 1 && matrix.d === 1 && !matrix.b && !matrix.c ? undefined : matrix;
}

/** What a field or a menu shows. */
function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (!(element instanceof HTMLInputElement)) return;
  if (/checkbox|radio/.test(element.type)) return element.checked ? '☑' : '☐';
  return /range|color|file|password|image/.test(element.type) ? '' : element.value;
}

function contentMarks(element: Element, box: number[], measure: Measure, decorations: string): Mark[] {
  const style = getComputedStyle(element);
  const content = contentBox(box, style);
  if (element instanceof SVGSVGElement) return [drawingMark(element, content)];
  if (element instanceof HTMLImageElement || element instanceof HTMLCanvasElement)
    return pixelMarks(element, content, style);
  const value = valueOf(element);
  if (value !== undefined) return value ? [textIn(value, content, style)] : [];
  const isFolded = element instanceof HTMLDetailsElement && !element.open;
  const marks = shownChildren(element).flatMap((child): Mark[] => {
    if (isFolded && child.nodeName !== 'SUMMARY') return [];
    if (child instanceof Text) return textMarks(child, style, decorations, measure);
    if (!(child instanceof Element) || isPinned(child)) return [];
    const { visibility, opacity, display } = getComputedStyle(child);
    // A label that is out of the picture on the page is hidden as a whole, and may be in the one that is saved.
    const isHidden = visibility !== 'visible' && style.visibility === 'visible';
    if (display === 'none' || isHidden || opacity === '0') return [];
    const inner = elementMarks(child, measure, decorations);
    return opacity === '1' ? inner : [{ kind: 'group', marks: inner, opacity: +opacity }];
  });
  if (element.namespaceURI !== MATHML) return marks;
  return element.children.length
    ? [...marks, ...ruleMarks(element, style, measure)]
    : tokenMarks(element, marks, content, style);
}

function uprightMarks(element: Element, measure: Measure, decorations: string): Mark[] {
  const style = getComputedStyle(element);
  const boxes = [...element.getClientRects()].map(measure);
  const box = measure(element.getBoundingClientRect());
  const clips = boxes.length && style.display !== 'inline' && style.overflowX !== 'visible';
  if (clips && Math.min(box[2], box[3]) <= SPECK) return [];
  const marks = [
    ...(boxes.length ? pseudoMarks(element, '::before', boxes[0]) : []),
    ...contentMarks(element, box, measure, `${decorations} ${style.textDecorationLine}`),
    ...(boxes.length ? pseudoMarks(element, '::after', boxes.at(-1)!) : []),
  ];
  const backgrounds = boxes.flatMap((each) => boxMarks(each, style));
  return [
    ...backgrounds,
    ...(clips ? [{ kind: 'group', marks, clip: outline(box, style) } as const] : marks),
  ];
}

/** An element and all in it, as the page has laid them out. Its own opacity is left to the caller. */
export function elementMarks(element: Element, measure: Measure, decorations = ''): Mark[] {
  const style = getComputedStyle(element);
  const turn = style.display === 'inline' ? undefined : turnOf(style);
  if (!turn) return uprightMarks(element, measure, decorations);
  // Only an upright box can be measured. An animation sets it so without touching the page's markup.
  const upright = { transform: 'none', rotate: 'none', scale: 'none' };
  const hold = element.animate([upright, upright], { duration: Infinity });
  const [left, top] = measure(element.getBoundingClientRect());
  const [x, y] = style.transformOrigin.split(' ').map((part, k) => lengthOf(part) + (k ? top : left));
  const marks = uprightMarks(element, measure, decorations);
  hold.cancel();
  const { a, b, c, d, e, f } = new DOMMatrix().translate(x, y).multiply(turn).translate(-x, -y);
  return [{ kind: 'group', marks, matrix: [a, b, c, d, e, f] }];
}

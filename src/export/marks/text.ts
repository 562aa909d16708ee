import type { Mark, TextMark } from '../../elements/marks.js';
import { boxMarks, path } from './boxes.js';
import { isPinned, lengthOf, shadowsOf, shownChildren, type Measure } from './measure.js';

/** In ems, for a browser that does not tell. */
const USUAL = { ascent: 0.9, descent: 0.25 };
/** From the baseline down to each line, in ems. */
const DECORATIONS = { underline: 0.12, 'line-through': -0.3, overline: -0.85 };

let ruler: CanvasRenderingContext2D | undefined;

export const fontText = ({ style, weight, size, family }: TextMark['font']): string =>
  `${style} ${weight} ${size}px ${family}`;

export function metricsOf({ text, font }: Pick<TextMark, 'text' | 'font'>): TextMetrics {
  ruler ??= document.createElement('canvas').getContext('2d')!;
  ruler.font = fontText(font);
  return ruler.measureText(text);
}

/** Shadows close around text are there to set it off, which a stroke does in any program. */
function haloOf({ textShadow }: CSSStyleDeclaration): TextMark['halo'] {
  const shadows = shadowsOf(textShadow);
  const reaches = shadows.map(({ lengths: [x, y, blur] }) => Math.max(Math.abs(x), Math.abs(y), blur / 3));
  return shadows[0] && { color: shadows[0].color, width: 2 * Math.max(...reaches) };
}

function cased(text: string, { textTransform }: CSSStyleDeclaration): string {
  if (textTransform === 'uppercase') return text.toUpperCase();
  if (textTransform === 'lowercase') return text.toLowerCase();
  return textTransform === 'capitalize' ? text.replace(/(^|\s)\S/g, (first) => first.toUpperCase()) : text;
}

/** A line of text in the middle of a box. */
export function textIn(text: string, [x, y, width, height]: number[], style: CSSStyleDeclaration): TextMark {
  const { fontStyle, fontWeight, fontSize, fontFamily, color, letterSpacing } = style;
  const font = { style: fontStyle, weight: fontWeight, size: lengthOf(fontSize), family: fontFamily };
  const metrics: Partial<TextMetrics> = metricsOf({ text, font });
  const ascent = metrics.fontBoundingBoxAscent ?? USUAL.ascent * font.size;
  const descent = metrics.fontBoundingBoxDescent ?? USUAL.descent * font.size;
  return {
    kind: 'text',
    text: cased(text, style),
    at: [x + width / 2, y + (height + ascent - descent) / 2],
    font,
    color,
    letterSpacing: lengthOf(letterSpacing),
    halo: haloOf(style),
  };
}

interface Run {
  start: number;
  end: number;
}

function rangeOf(node: Text, { start, end }: Run): Range {
  const range = document.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

const rectanglesOf = (node: Text, run: Run): DOMRect[] =>
  [...rangeOf(node, run).getClientRects()].filter(({ width }) => width);

/** The stretches of a text that the browser has set in one piece, each on one line and in one direction. */
function runsOf(node: Text): (Run & { rightToLeft: boolean })[] {
  const pieces = rectanglesOf(node, { start: 0, end: node.length });
  const runs: (Run & { piece: number; first: number; rightToLeft: boolean })[] = [];
  // A letter goes with its accents. Spaces at the end of a line have no width, so runs are cut down to their ink.
  for (const { 0: letter, index: start } of node.data.matchAll(/\S\p{M}*/gu)) {
    const end = start + letter.length;
    const [place] = rectanglesOf(node, { start, end });
    if (!place) continue;
    const [x, y] = [place.left + place.width / 2, place.top + place.height / 2];
    const distances = pieces.map(({ left, right, top, height }) =>
      x < left || x > right ? Infinity : Math.abs(top + height / 2 - y),
    );
    const piece = distances.indexOf(Math.min(...distances));
    const last = runs.at(-1);
    if (last?.piece === piece) Object.assign(last, { end, rightToLeft: x < last.first });
    else runs.push({ start, end, piece, first: x, rightToLeft: false });
  }
  return runs;
}

/** A text node as the page has laid it out. `decorations` are the words of `text-decoration-line` around it. */
export function textMarks(
  node: Text,
  style: CSSStyleDeclaration,
  decorations: string,
  measure: Measure,
): Mark[] {
  const keepsSpaces = /^pre$|pre-wrap|break-spaces/.test(style.whiteSpace);
  return runsOf(node).flatMap((run) => {
    const written = node.data.slice(run.start, run.end);
    const box = measure(rangeOf(node, run).getBoundingClientRect());
    const mark = textIn(keepsSpaces ? written : written.replace(/[ \t\r\n]+/g, ' '), box, style);
    const { at, font, color } = mark;
    const lines = Object.entries(DECORATIONS)
      .filter(([name]) => decorations.includes(name))
      .map(([, drop]): Mark => ({
        kind: 'path',
        path: path`M${box[0]} ${at[1] + drop * font.size}h${box[2]}`,
        color,
        width: Math.max(1, font.size / 14),
      }));
    return [{ ...mark, rightToLeft: run.rightToLeft }, ...lines];
  });
}

function shownText(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  if (getComputedStyle(node).display === 'none') return '';
  const children = shownChildren(node).filter((child) => !(child instanceof Element && isPinned(child)));
  return node.localName === 'br' ? ' ' : children.map(shownText).join('');
}

/** A label in a scene that is not displayed has no layout, and so is set as one line around its point. */
export function unplacedMarks(label: Element): Mark[] {
  const style = getComputedStyle(label);
  const mark = textIn(shownText(label).replace(/\s+/g, ' ').trim(), [0, 0, 0, 0], style);
  const width = metricsOf(mark).width + 2 * lengthOf(style.paddingLeft);
  const height = (lengthOf(style.lineHeight) || mark.font.size) + 2 * lengthOf(style.paddingTop);
  return mark.text ? [...boxMarks([-width / 2, -height / 2, width, height], style), mark] : [];
}

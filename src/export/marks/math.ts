import type { Mark, TextMark } from '../../elements/marks.js';
import { path } from './boxes.js';
import { lengthOf, type Measure } from './measure.js';
import { metricsOf, textIn } from './text.js';

// What MathML draws that is neither a box nor plain text.

/** The thickness of a fraction's bar and a root's sign, in ems. */
const RULE = 0.055;
/** An operator whose box is this many times its own size has been stretched. */
const STRETCHED = 1.25;
/** Fences and large operators grow taller, and accents wider. */
const TALL = /^[()[\]{}|‖∣∥⌈⌉⌊⌋⟨⟩∏∐∑∫∬∭∮⋂⋃]$/;
const WIDE = /^[_‾¯^ˆ~˜←→↔⏜-⏟]$/;

/** A single letter in `<mi>` is a variable. It stays that letter, in italics, and needs no font for mathematics. */
const isVariable = (token: Element, text: string): boolean =>
  token.localName === 'mi' && /^[a-zα-ωϑϕϖϱϵ]$/i.test(text) && token.getAttribute('mathvariant') !== 'normal';

/** The sign of an operator, scaled along one axis so that its ink fills a box. */
function stretched(mark: TextMark, box: number[], axis: number): Mark | undefined {
  const ink = metricsOf(mark);
  const [before, after] = axis
    ? [ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent]
    : [ink.width / 2, ink.width / 2];
  const scale = box[2 + axis] / (before + after);
  if (!(scale > STRETCHED && scale < Infinity)) return;
  const matrix = axis
    ? [Math.min(scale, Math.max(1, box[2] / ink.width)), 0, 0, scale, mark.at[0], box[1] + before * scale]
    : [scale, 0, 0, 1, box[0] + box[2] / 2, mark.at[1]];
  return { kind: 'group', matrix, marks: [{ ...mark, at: [0, 0] }] };
}

/** The text of a token such as `<mi>`, given the marks that it would have as plain text. */
export function tokenMarks(token: Element, plain: Mark[], box: number[], style: CSSStyleDeclaration): Mark[] {
  const text = token.textContent!.trim();
  const mark = plain[0]?.kind === 'text' ? plain[0] : textIn(text, box, style);
  if (isVariable(token, text)) return [{ ...mark, font: { ...mark.font, style: 'italic' } }];
  if (token.localName !== 'mo' || !(TALL.test(text) || WIDE.test(text))) return plain;
  if (TALL.test(text)) return [stretched(mark, box, 1) ?? mark];
  // An accent's box is that of its ink, far from its baseline.
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = metricsOf(mark);
  const accent = { ...mark, at: [mark.at[0], box[1] + (box[3] + above - below) / 2] };
  const isAccent = /^m(under|over)/.test(token.parentElement!.localName);
  return [isAccent ? (stretched(accent, box, 0) ?? accent) : mark];
}

/** The bar of a fraction, or the sign of a root. */
export function ruleMarks(element: Element, style: CSSStyleDeclaration, measure: Measure): Mark[] {
  const { localName, children } = element;
  const size = lengthOf(style.fontSize);
  const width = Math.max(RULE * size, 0.75);
  const rule = (data: string): Mark[] => [{ kind: 'path', path: data, color: style.color, width }];
  const [x, y, wide, high] = measure(element.getBoundingClientRect());
  const [first, second] = [...children].map((child) => measure(child.getBoundingClientRect()));
  if (localName === 'mfrac' && second && parseFloat(element.getAttribute('linethickness')!) !== 0)
    return rule(path`M${x + 1} ${(first[1] + first[3] + second[1]) / 2}h${wide - 2}`);
  if ((localName !== 'msqrt' && localName !== 'mroot') || !first) return [];
  // A root's index may stand above its bar.
  const top = (localName === 'mroot' ? Math.max(y, first[1] - 0.25 * size) : y) + width;
  const sign = Math.min(first[0] - x, 0.75 * size);
  const [left, bottom] = [first[0] - sign, y + high - width];
  const hook = bottom - Math.min((bottom - top) * 0.45, 0.6 * size);
  return rule(
    path`M${left + 0.1 * sign} ${hook + 0.08 * size}L${left + 0.28 * sign} ${hook}L${left + 0.55 * sign} ${bottom}L${first[0]} ${top}H${x + wide}`,
  );
}

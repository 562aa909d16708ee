import type { Mark } from '../../elements/marks.js';
import { boxMarks } from './boxes.js';
import { contentBox, inset, lengthOf, sidesOf } from './measure.js';
import { metricsOf, textIn } from './text.js';

/** A computed `content` that is one string. */
const STRING = /^"((?:[^"\\]|\\.)*)"$/;

/**
 * An element's `::before` or `::after`, whose place no browser tells. One that is positioned has it in its style, and
 * any other is at that end of its element's `box`.
 */
export function pseudoMarks(element: Element, which: '::before' | '::after', box: number[]): Mark[] {
  const style = getComputedStyle(element, which);
  const text = STRING.exec(style.content)?.[1].replace(/\\([\da-f]{1,6} ?|.)/g, (_, escaped: string) =>
    /^[\da-f]/.test(escaped) ? ' ' : escaped,
  );
  if (text === undefined || style.display === 'none') return [];
  const outer = getComputedStyle(element);
  let marks: Mark[];
  if (style.position === 'absolute' && outer.position !== 'static') {
    const place = inset(inset(box, sidesOf(outer, 'border-*-width')), sidesOf(style, '*'));
    const own = inset(place, sidesOf(style, 'margin-*'));
    marks = [...boxMarks(own, style), ...(text ? [textIn(text, own, style)] : [])];
  } else {
    if (!text.trim()) return [];
    const content = contentBox(box, outer);
    const mark = textIn(text, content, style);
    const isLeft = (which === '::before') === (outer.direction === 'ltr');
    const half = metricsOf(mark).width / 2 + lengthOf(isLeft ? style.marginLeft : style.marginRight);
    mark.at[0] = isLeft ? content[0] + half : content[0] + content[2] - half;
    // A block of a given height, as MathJax makes for each sign, has its baseline under its top padding.
    if (style.display !== 'inline' && !lengthOf(style.height))
      mark.at[1] = content[1] + lengthOf(style.paddingTop);
    marks = [mark];
  }
  return [{ kind: 'group', marks, opacity: +style.opacity }];
}

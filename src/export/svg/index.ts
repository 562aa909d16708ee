import type { Writer } from '../../elements/slots.js';
import { marksOver } from '../marks/index.js';
import { sizeOf } from '../size.js';
import { withView } from '../view.js';
import { figureMarkup } from './figure.js';
import { marksMarkup } from './marks.js';
import { Definitions, escaped, short, tag } from './xml.js';

/** How many have been made. Each gets ids of its own. */
let figures = 0;

const svg: Writer = async (viewport, options) => {
  const { box, element } = viewport;
  // An embedded picture has the pixels of a PNG. The drawing has none, so the screen's density is nothing to its size.
  const picture = sizeOf(viewport, options);
  const isSized = options.width !== undefined || options.height !== undefined;
  const { width, height, pixelRatio } =
    isSized || !box.width ? picture : sizeOf(viewport, { height: box.height });
  const size = [width / pixelRatio, height / pixelRatio];
  const drawing = await withView(viewport, picture, options.signal, (view) => {
    const definitions = new Definitions(`gl${++figures}-`);
    return { definitions, figure: figureMarkup(view, size, definitions), marks: marksOver(viewport, view) };
  });

  const { definitions, figure } = drawing;
  const marks = marksMarkup(await drawing.marks, definitions);
  const { alt } = element.node.values;
  const content = [
    alt && tag('title', {}, escaped(alt)),
    definitions.markup,
    figure,
    marks && tag('g', { 'text-anchor': 'middle' }, marks),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    viewBox: `0 0 ${size.map((side) => short(side)).join(' ')}`,
  };
  const markup = tag('svg', root, `\n${content.filter(Boolean).join('\n')}\n`);
  return new Blob([`<?xml version="1.0" encoding="UTF-8"?>\n${markup}\n`], { type: options.type });
};

export default svg;

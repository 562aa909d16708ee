import { drawingContext } from '../../assets/drawing-context.js';
import type { GroupMark, ImageMark, Mark, PathMark, TextMark } from '../../elements/marks.js';
import { escaped, hex, short, tag, type Definitions } from './xml.js';

/** Families that only browsers know, and what other programs take in their place. */
const FALLBACKS: [RegExp, string][] = [
  [/monospace/, 'monospace'],
  [/sans-serif|system-ui/, 'sans-serif'],
  [/serif|math/, 'serif'],
];

let swatch: CanvasRenderingContext2D | undefined;
const knownColors = new Map<string, number[]>();

/** Any CSS colour as r g b from 0 to 255, and alpha. */
function channelsOf(color: string): number[] {
  const plain = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(color);
  if (plain) return [+plain[1], +plain[2], +plain[3], +(plain[4] ?? 1)];
  if (!knownColors.has(color)) {
    swatch ??= drawingContext(1, 1);
    swatch.clearRect(0, 0, 1, 1);
    swatch.fillStyle = color;
    swatch.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = swatch.getImageData(0, 0, 1, 1).data;
    knownColors.set(color, [red, green, blue, alpha / 255]);
  }
  return knownColors.get(color)!;
}

/** A colour in the form that every program reads. */
function paint(property: 'fill' | 'stroke', color: string): Record<string, string | number | false> {
  const channels = channelsOf(color);
  return { [property]: hex(channels), [`${property}-opacity`]: channels[3] < 1 && channels[3] };
}

function familiesOf(family: string): string {
  const fallback = FALLBACKS.find(([pattern]) => pattern.test(family))?.[1];
  const list = family.replaceAll('"', "'");
  return !fallback || list.split(/, */).includes(fallback) ? list : `${list}, ${fallback}`;
}

function textMarkup({ text, at: [x, y], font, color, halo, rightToLeft, letterSpacing }: TextMark): string {
  const attributes = {
    x: short(x, 2),
    y: short(y, 2),
    'font-family': familiesOf(font.family),
    'font-size': font.size,
    'font-weight': !/^(400|normal)$/.test(font.weight) && font.weight,
    'font-style': font.style !== 'normal' && font.style.split(' ')[0],
    'letter-spacing': letterSpacing || undefined,
    direction: !!rightToLeft && 'rtl',
    'xml:space': /\s\s/.test(text) && 'preserve',
    ...paint('fill', color),
    ...(halo && {
      ...paint('stroke', halo.color),
      'stroke-width': halo.width,
      'stroke-linejoin': 'round',
      'paint-order': 'stroke',
    }),
  };
  return tag('text', attributes, escaped(text));
}

const pathMarkup = ({ path, color, width, dashes }: PathMark): string =>
  tag('path', {
    ...(width
      ? {
          fill: 'none',
          ...paint('stroke', color),
          'stroke-width': width,
          'stroke-dasharray': dashes?.join(' '),
        }
      : { ...paint('fill', color), 'fill-rule': path.lastIndexOf('M') > 0 && 'evenodd' }),
    d: path,
  });

export const imageMarkup = (
  { image, box: [x, y, width, height] }: Omit<ImageMark, 'kind'>,
  style?: string,
): string =>
  tag('image', {
    x,
    y,
    width,
    height,
    style,
    preserveAspectRatio: 'none',
    'xlink:href': image instanceof HTMLImageElement ? image.src : image.toDataURL(),
  });

function groupMarkup({ marks, matrix, clip, opacity = 1 }: GroupMark, definitions: Definitions): string {
  const content = marksMarkup(marks, definitions);
  const attributes = {
    transform: matrix && `matrix(${matrix.map((part, k) => short(part, k < 4 ? 5 : 2)).join(' ')})`,
    opacity: opacity < 1 && opacity,
    'clip-path': clip && definitions.clip(clip),
  };
  return content && `\n${tag('g', attributes, content)}`;
}

/** Text is placed by its middle, which the element around it must say. */
export function marksMarkup(marks: Mark[], definitions: Definitions): string {
  const markupOf = (mark: Mark): string => {
    if (mark.kind === 'text') return textMarkup(mark);
    if (mark.kind === 'path') return pathMarkup(mark);
    return mark.kind === 'image' ? imageMarkup(mark) : groupMarkup(mark, definitions);
  };
  return marks.map(markupOf).join('');
}

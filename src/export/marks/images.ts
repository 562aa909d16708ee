import { copyOf } from '../../assets/drawing-context.js';
import type { ImageMark, Mark } from '../../elements/marks.js';
import { textIn } from './text.js';

/** The most pixels that an image keeps for each CSS pixel. */
const SHARPNESS = 8;
/** What the page's rules may have said about a part of a drawing. */
const DRAWING_STYLES =
  'color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin opacity display font-family font-size font-style font-weight text-anchor';

/** A copy of some pixels, unless the page may not read them. Drawing those would make the whole picture unreadable. */
function readableCopy(
  source: HTMLImageElement | HTMLCanvasElement,
  width: number,
  height: number,
): HTMLCanvasElement | undefined {
  try {
    const copy = copyOf(source, Math.ceil(width), Math.ceil(height));
    copy.getImageData(0, 0, 1, 1);
    return copy.canvas;
  } catch {
    return undefined;
  }
}

/** An `<img>` or `<canvas>`. An image that cannot be read leaves its `alt`. */
export function pixelMarks(
  source: HTMLImageElement | HTMLCanvasElement,
  box: number[],
  style: CSSStyleDeclaration,
): Mark[] {
  const isImage = source instanceof HTMLImageElement;
  const own = isImage ? source.naturalWidth : source.width;
  const scale = isImage && /\.svg\b|image\/svg/i.test(source.currentSrc) ? Infinity : own / box[2];
  const sharpness = Math.min(scale, SHARPNESS);
  const image = own && readableCopy(source, box[2] * sharpness, box[3] * sharpness);
  if (image) return [{ kind: 'image', image, box }];
  return isImage && source.alt ? [textIn(source.alt, box, style)] : [];
}

/** An inline `<svg>`, such as MathJax writes, as a file that stands on its own. */
export function drawingMark(drawing: SVGSVGElement, box: number[]): ImageMark {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const [originals, copies] = [drawing, copy].map((root) => [
    root,
    ...root.querySelectorAll<SVGElement>('*'),
  ]);
  originals.forEach((original, k) => {
    const [style, outer] = [original, original.parentElement ?? original].map((each) =>
      getComputedStyle(each),
    );
    // What is only inherited must stay so, since a shape that is used elsewhere inherits from there.
    for (const name of DRAWING_STYLES.split(' ')) {
      const value = style.getPropertyValue(name);
      if (!k || value !== outer.getPropertyValue(name)) copies[k].style.setProperty(name, value);
    }
  });
  const borrowed = copy.appendChild(document.createElementNS(copy.namespaceURI, 'defs'));
  for (const id of new Set([...drawing.querySelectorAll('use')].map(({ href }) => href.baseVal.slice(1)))) {
    const shape = (drawing.getRootNode() as Document).getElementById(id) ?? document.getElementById(id);
    if (shape && !drawing.contains(shape)) borrowed.append(shape.cloneNode(true));
  }
  for (const [k, side] of ['width', 'height'].entries()) {
    copy.setAttribute(side, `${box[2 + k]}`);
    copy.style.removeProperty(side);
  }
  copy.style.opacity = '1';
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  return { kind: 'image', image, box };
}

async function isUsable({ image }: ImageMark): Promise<boolean> {
  if (image instanceof HTMLCanvasElement) return true;
  return image.decode().then(
    () => !!readableCopy(image, 1, 1),
    () => false,
  );
}

/** The marks once their images have loaded, without those that a page's policy refused. */
export async function withLoadedImages(marks: Mark[]): Promise<Mark[]> {
  const kept: Mark[] = [];
  for (const mark of marks)
    if (mark.kind === 'group') kept.push({ ...mark, marks: await withLoadedImages(mark.marks) });
    else if (mark.kind !== 'image' || (await isUsable(mark))) kept.push(mark);
  return kept;
}

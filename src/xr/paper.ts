import { drawingContext } from '../assets/drawing-context.js';
import type { GlViewer } from '../elements/viewer.js';
import { colorsBehind } from '../export/backdrop.js';

const [DARK, LIGHT] = ['#1c1f26', '#fff'];

/** Red, green and blue from 0 to 1, of some CSS colours one over the other. */
function levelsOf(colors: string[]): number[] {
  const context = drawingContext(1, 1);
  for (const color of colors) {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
  }
  return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3).map((level) => level / 255);
}

const isLight = ([red, green, blue]: number[]): boolean => 0.3 * red + 0.6 * green + 0.1 * blue > 0.5;

const contrasts = new Map<string, string>();

/** A colour on which another can be read. */
export function contrastTo(color: string): string {
  if (!contrasts.has(color)) contrasts.set(color, isLight(levelsOf([color])) ? DARK : LIGHT);
  return contrasts.get(color)!;
}

/** The page's colour behind a scene, which its content was chosen to show on. */
export function paperOf(viewer: GlViewer): number[] {
  const paper = levelsOf(colorsBehind(viewer));
  const opposite = levelsOf([contrastTo(getComputedStyle(viewer).color)]);
  // Where the text could not be read on it, the page has an image or a gradient there.
  return isLight(paper) === isLight(opposite) ? paper : opposite;
}

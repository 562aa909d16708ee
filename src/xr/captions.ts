import { cssFont } from '../axes/lettering.js';
import { plotsIn } from '../axes/plot.js';
import { layerOf } from '../axes/text-layer.js';
import { inverse } from '../math/inverse.js';
import { product, transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import type { RenderView } from '../render/frame.js';
import type { Face } from './card.js';
import { contrastTo } from './paper.js';
import type { Sign } from './signs.js';

/** The numbers, titles and legends of axes. Each is where a picture has it, and as deep as what it names. */
export function captionSigns(picture: RenderView, toRoom: Matrix): Sign[] {
  const text = plotsIn(picture.scene).length && layerOf(picture.viewNode)?.textOver(picture);
  if (!text) return [];
  const { captions, swatches, font, color } = text;
  const { width, height, camera } = picture;
  const fromPicture = product(toRoom, inverse(camera.viewProjection)!);
  const halo = contrastTo(color);

  /** `across` and `up` are in the picture. */
  const sign = (face: Face, at: number[], across: number[], up: number[], beside = camera.target): Sign => {
    const depth = transformPoint(camera.viewProjection, beside)[2];
    const inRoom = ([x, y]: number[]): number[] =>
      transformPoint(fromPicture, [(2 * x) / width - 1, 1 - (2 * y) / height, depth]);
    const middle = inRoom(at);
    const step = (way: number[]): number[] => addScaled(inRoom(addScaled(at, way, 1)), middle, -1);
    return { face, middle, across: step(across), up: step(up) };
  };
  return [
    ...swatches.map(({ box: [x, y, wide, high], color }) =>
      sign(color, [x + wide / 2, y + high / 2], [wide, 0], [0, -high]),
    ),
    ...captions.map((caption) => {
      const { text, size, at, angle, beside } = caption;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return sign(
        { text, font: cssFont(font, caption), size, color, halo },
        at,
        [cos, sin],
        [sin, -cos],
        beside,
      );
    }),
  ];
}

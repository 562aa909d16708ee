import { invert } from 'gl-matrix/esm/mat4.js';
import { distance, lerp, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { product, projectionOf } from '../../math/matrices.js';
import type { Camera } from '../../scene/camera.js';
import type { Frame } from '../frame.js';
import { viewFrom, type Coverage, type Outlook } from './coverage.js';

// A texel is made about as large as a CSS pixel at what the camera looks at. So shadows are equally soft at any
// scale, and a small object needs only a small map.

/** Texels kept free along each edge, for the filter and for rounding. */
const MARGIN = 8;
const MIN_SIZE = 64;
/** The fewest texels across a light's casters. */
const MIN_DETAIL = 40;
/** The most texels in all maps of a view. */
const BUDGET = 2 ** 24;
/** Where one map is this much too coarse, a second one covers the part that the camera looks at. */
const TOO_COARSE = 2.5;

export interface ShadowMap {
  camera: Camera;
  /** The width of a texel: for a lamp, at distance 1. */
  texel: number;
  /** How far from its middle it holds casters, across and up, in shares of its size. */
  filled: number[];
  layer: number;
}

export interface ShadowedLight {
  coverage: Coverage;
  /** One for each outlook. */
  maps: ShadowMap[];
  closeUp?: ShadowMap;
}

const widthOf = ({ sides }: Outlook): number => Math.max(sides[1] - sides[0], sides[3] - sides[2]);

/** Rounds down in steps of √2, so that maps stay as they are through most moves of the camera or the content. */
const stepDown = (value: number): number => 2 ** (Math.floor(Math.log2(value) * 2 + 1e-3) / 2);

/** The point that the camera looks at, a CSS pixel's size there, and the texel that matches it. */
function focusOf({ camera, height, pixelRatio }: Frame, { light, centre, radius, outlooks }: Coverage) {
  const { eye, target, projection } = camera;
  const toTarget = distance(eye, target);
  const away = projection[11] ? Math.min(toTarget, distance(eye, centre) + radius) : toTarget;
  const point = lerp([], eye, target, away / toTarget) as number[];
  const pixel = stepDown((2 * (projection[11] ? away : 1) * pixelRatio) / Math.abs(projection[5]) / height);
  // A lamp's shadows fall beyond their casters, and are larger there.
  const lever =
    light.type === 'directional'
      ? 0.7
      : 1.4 * stepDown(Math.max(distance(light.position, centre), radius / 2));
  return {
    point,
    pixel,
    texel: Math.min(pixel / lever, stepDown(widthOf(outlooks[0]) / MIN_DETAIL) || Infinity),
  };
}

function mapOf(
  outlook: Outlook,
  lamp: boolean,
  texel: number,
  size: number,
  pixel: number,
): Omit<ShadowMap, 'layer'> {
  const { view, sides } = outlook;
  // Moving by whole texels keeps the edges of still shadows still.
  const [x, y] = [0, 2].map((k) => Math.round((sides[k] + sides[k + 1]) / 2 / texel) * texel);
  const half = (texel * size) / 2;
  const room = (outlook.far - outlook.near) / 100;
  const far = outlook.far + room;
  const near = lamp ? Math.max(outlook.near * 0.9, Math.min(far / 1000, pixel * 4)) : outlook.near - room;
  const volume = [x - half, x + half, y - half, y + half].map((side) => side * (lamp ? near : 1));
  const projection = projectionOf(volume, near, far, lamp);
  const toWorld = invert([], view)!;
  const [eye, target] = [lamp ? [0, 0, 0] : [x, y, -outlook.far], [x, y, lamp ? -1 : -far]].map(
    (point) => transformMat4([], point, toWorld) as number[],
  );
  const viewProjection = product(projection, view);
  const camera = {
    eye,
    target,
    up: [view[1], view[5], view[9]],
    view,
    projection,
    viewProjection,
    near,
    far,
  };
  const filled = [0, 2].map((k) => ((sides[k + 1] - sides[k]) / 2 / texel + MARGIN / 2) / size);
  return { camera, texel, filled };
}

/** An outlook of `size` texels around the camera's focus, with its texel. It moves in steps of an eighth of itself. */
function closeUpOf(frame: Frame, coverage: Coverage, size: number): [Outlook, number] | undefined {
  const { light, outlooks, centre, radius } = coverage;
  const { point, pixel } = focusOf(frame, coverage);
  const step = (pixel * size) / 8;
  const middle = point.map((part) => Math.round(part / step) * step);
  const around = ([x, y]: number[], texel: number): number[] => {
    const half = texel * (size / 2 - MARGIN);
    return [x - half, x + half, y - half, y + half];
  };
  if (light.type === 'directional')
    return [
      { ...outlooks[0], sides: around(transformMat4([], middle, outlooks[0].view) as number[], pixel) },
      pixel,
    ];
  const texel = pixel / distance(middle, light.position);
  if (texel === Infinity) return;
  const view = viewFrom(
    light.position,
    subtract([], middle, light.position) as number[],
    frame.scene.leftHanded,
  );
  return [
    { view, sides: around([0, 0], texel), near: 0, far: distance(light.position, centre) + radius },
    texel,
  ];
}

/** Chooses one size for all maps of a view, and gives each its camera and layer. */
export function layOut(
  frame: Frame,
  coverages: Coverage[],
): { size: number; layers: number; lights: ShadowedLight[] } {
  const focuses = coverages.map((coverage) => focusOf(frame, coverage));
  const largest = Math.max(frame.width, frame.height) / frame.pixelRatio > 1100 ? 2048 : 1024;
  const needs = coverages.map(({ outlooks }, k) =>
    Math.min(widthOf(outlooks[0]) / focuses[k].texel + 2 * MARGIN, outlooks[1] ? largest / 2 : largest),
  );
  const most = coverages.reduce((sum, { outlooks }) => sum + outlooks.length + 1, 0);
  let size = 2 ** Math.ceil(Math.log2(Math.max(MIN_SIZE, ...needs)));
  while (most * size * size > BUDGET) size /= 2;
  let layers = 0;
  const lights = coverages.map((coverage, k): ShadowedLight => {
    const { outlooks, light } = coverage;
    const { texel: wanted, pixel } = focuses[k];
    const place = (outlook: Outlook, texel: number): ShadowMap => ({
      ...mapOf(outlook, light.type !== 'directional', texel, size, pixel),
      layer: layers++,
    });
    const texel = Math.max(wanted, widthOf(outlooks[0]) / (size - 2 * MARGIN));
    const maps = outlooks.map((outlook) => place(outlook, texel));
    const close = closeUpOf(frame, coverage, size);
    return { coverage, maps, closeUp: close && texel > close[1] * TOO_COARSE ? place(...close) : undefined };
  });
  return { size, layers, lights };
}

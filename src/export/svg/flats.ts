import { invert } from 'gl-matrix/esm/mat3.js';
import { dot, transformMat3 } from 'gl-matrix/esm/vec3.js';
import { groupBy } from '../../scene/group-by.js';
import { normalOf, type Face, type Source } from './faces.js';
import type { Corner } from './facets.js';
import { isEven } from './shading.js';
import { hex, tag, type Definitions } from './xml.js';

// The triangles of a flat face become one shape, with one colour or one gradient where that is near enough.

/** In 255ths: by how much one colour, and a gradient, may miss a face's own. */
const EVEN_MISS = 2;
const GRADIENT_MISS = 5;
const STOPS = [0, 0.25, 0.5, 0.75, 1];
/** A gradient takes more bytes than the bands of a face with fewer corners to its facets. */
const LEAST_CORNERS = 12;
const CHANNELS = [2, 3, 4];

function isFlat({ copy, vertices: [a, b, c], weights }: Source): boolean {
  const { traits, batch } = copy.item;
  const normals = batch.geometry.normals!;
  if (!weights || traits.colors) return false;
  for (let k = 0; k < 3 && traits.smooth; k++)
    if (
      Math.abs(normals[a * 3 + k] - normals[b * 3 + k]) + Math.abs(normals[a * 3 + k] - normals[c * 3 + k]) >
      1e-4
    )
      return false;
  return true;
}

/** Equal for the flat faces of a copy that lie in one plane. */
function planeKeyOf({ source }: Face): string {
  const { copy, vertices } = source;
  const normal = normalOf(source);
  const height = dot(normal, copy.world[vertices[0]]) - dot(normal, copy.item.pass.camera.eye);
  return `${normal.map((part) => Math.round(part * 1e3))} ${height.toPrecision(3)}`;
}

/** The faces that share a copy and a plane, or a copy that is of one colour anyway. */
export const flatsOf = (faces: Face[]): Face[][] =>
  [...groupBy(faces, ({ source }) => source.copy)].flatMap(([copy, own]) =>
    isEven(copy)
      ? [own]
      : [
          ...groupBy(
            own.filter(({ source }) => isFlat(source)),
            planeKeyOf,
          ).values(),
        ],
  );

/** For each channel, the factors of three terms that come nearest to the corners' colours. */
function fit(corners: Corner[], termsOf: (corner: Corner) => number[]): number[][] | undefined {
  const products = Array<number>(9).fill(0);
  const sums = CHANNELS.map(() => [0, 0, 0]);
  for (const corner of corners) {
    const terms = termsOf(corner);
    for (let k = 0; k < 9; k++) {
      const [row, column] = [Math.floor(k / 3), k % 3];
      products[k] += terms[row] * terms[column];
      sums[row][column] += corner[CHANNELS[row]] * terms[column];
    }
  }
  return invert(products, products)
    ? sums.map((sum) => transformMat3(sum, sum, products) as number[])
    : undefined;
}

const isWithin = (corners: Corner[], miss: number, colorAt: (corner: Corner) => number[]): boolean =>
  corners.every((corner) => colorAt(corner).every((part, k) => Math.abs(part - corner[CHANNELS[k]]) <= miss));

function gradientFor(corners: Corner[], scale: number, definitions: Definitions): string | undefined {
  const [[x, y]] = corners;
  const slopes = fit(corners, (corner) => [corner[0] - x, corner[1] - y, 1])?.map((factors) =>
    factors.slice(0, 2),
  );
  const steepest = slopes?.reduce((a, b) => (Math.hypot(...a) > Math.hypot(...b) ? a : b));
  if (!steepest) return;
  const [dx, dy] = steepest.map((part) => part / Math.hypot(...steepest));
  const along = (corner: Corner): number => (corner[0] - x) * dx + (corner[1] - y) * dy;
  const [first, last] = [Math.min, Math.max].map((pick) =>
    corners.reduce((end, corner) => pick(end, along(corner)), 0),
  );
  const shareOf = (corner: Corner): number => (along(corner) - first) / (last - first);
  const powers = (share: number): number[] => [1, share, share * share];
  const curves = fit(corners, (corner) => powers(shareOf(corner)));
  const colorAt = (share: number): number[] => curves!.map((factors) => dot(factors, powers(share)));
  if (!curves || !isWithin(corners, GRADIENT_MISS, (corner) => colorAt(shareOf(corner)))) return;
  const [x1, y1, x2, y2] = [first, last]
    .flatMap((end) => [x + dx * end, y + dy * end])
    .map((part) => Math.round(part * scale));
  const stops = STOPS.map((offset) => tag('stop', { offset, 'stop-color': hex(colorAt(offset)) }));
  return definitions.add(
    'linearGradient',
    { gradientUnits: 'userSpaceOnUse', x1, y1, x2, y2 },
    stops.join(''),
  );
}

/** What fills a flat face with these corners to its facets, if one paint can. `scale` is that of the lattice. */
export function paintFor(corners: Corner[], scale: number, definitions: Definitions): string | undefined {
  const mean = CHANNELS.map(
    (part) => corners.reduce((sum, corner) => sum + corner[part], 0) / corners.length,
  );
  if (isWithin(corners, EVEN_MISS, () => mean)) return hex(mean);
  return corners.length < LEAST_CORNERS ? undefined : gradientFor(corners, scale, definitions);
}

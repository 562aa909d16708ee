/** Segments across u and along v. Vertices go row by row, with u changing fastest. A curve is one row. */
export interface Grid {
  across: number;
  along: number;
}

/** Where a range is divided into equal steps. The ends are met exactly, so that sqrt(1 - u*u) has a value there. */
export const stepsOver = ([from, to]: number[], steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, k) =>
    k && k === steps ? to : from + ((to - from) * k) / (steps || 1),
  );

/** u and v for each vertex. */
export function gridParameters({ across, along }: Grid, ranges: number[][]): Float64Array {
  const parameters = new Float64Array((across + 1) * (along + 1) * 2);
  const columns = stepsOver(ranges[0], across);
  let at = 0;
  for (const v of stepsOver(ranges[1], along))
    for (const u of columns) {
      parameters[at++] = u;
      parameters[at++] = v;
    }
  return parameters;
}

/** The image is spread once over the ranges of u and v. */
export const gridUvs = (grid: Grid): Float32Array =>
  new Float32Array(
    gridParameters(grid, [
      [0, 1],
      [0, 1],
    ]),
  );

/** All segments of a curve, or all triangles of a surface. */
export function gridIndices({ across, along }: Grid): Uint16Array | Uint32Array {
  const count = (across + 1) * (along + 1);
  const indices = new (count < 0xffff ? Uint16Array : Uint32Array)(across * (along * 6 || 2));
  if (!along) return indices.map((_, k) => (k + 1) >> 1);
  const corners = [0, 1, across + 2, 0, across + 2, across + 1];
  for (let row = 0, at = 0; row < along; row++)
    for (let column = 0; column < across; column++)
      for (let k = 0; k < 6; k++) indices[at++] = row * (across + 1) + column + corners[k];
  return indices;
}

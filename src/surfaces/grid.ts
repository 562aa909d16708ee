/** Segments across u and along v. Vertices go row by row, with u changing fastest. A curve is one row. */
export interface Grid {
  across: number;
  along: number;
}

/** The image is spread once over the ranges of u and v. */
export function gridUvs({ across, along }: Grid): Float32Array {
  const uvs = new Float32Array((across + 1) * (along + 1) * 2);
  for (let row = 0, at = 0; row <= along; row++)
    for (let column = 0; column <= across; column++) {
      uvs[at++] = column / across;
      uvs[at++] = row / (along || 1);
    }
  return uvs;
}

/** The segments of a curve, or the triangles of a surface, that touch no hole. */
export function gridIndices({ across, along }: Grid, holes: Uint8Array): Uint16Array | Uint32Array {
  const indices = new (holes.length < 0xffff ? Uint16Array : Uint32Array)(across * (along * 6 || 2));
  let used = 0;
  const triangle = (a: number, b: number, c: number): void => {
    if (holes[a] || holes[b] || holes[c]) return;
    indices[used++] = a;
    indices[used++] = b;
    indices[used++] = c;
  };
  for (let a = 0; !along && a < across; a++)
    if (!holes[a] && !holes[a + 1]) {
      indices[used++] = a;
      indices[used++] = a + 1;
    }
  for (let row = 0; row < along; row++)
    for (let column = 0; column < across; column++) {
      const a = row * (across + 1) + column;
      const d = a + across + 1;
      // The cell is cut along the diagonal that keeps three good corners together.
      if (holes[a] || holes[d + 1]) {
        triangle(a, a + 1, d);
        triangle(a + 1, d + 1, d);
      } else {
        triangle(a, a + 1, d + 1);
        triangle(a, d + 1, d);
      }
    }
  return indices.subarray(0, used);
}

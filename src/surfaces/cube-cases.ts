import { strandsOf } from './shape.js';

// Bits 0, 1 and 2 of a cube's corner say whether it has the greater x, y and z. An edge is its lower corner times
// three, plus its axis.

const edgeBetween = (a: number, b: number): number => Math.min(a, b) * 3 + ((a ^ b) >> 1);

/** The corners of each face, anticlockwise from outside. */
function faces(): number[][] {
  return [0, 1, 2].flatMap((axis) => {
    const [out, right, up] = [0, 1, 2].map((turn) => 1 << ((axis + turn) % 3));
    const corners = [0, right, right | up, up];
    return [corners.map((corner) => corner | out), corners.reverse()];
  });
}

/** Each face is divided by its own corners alone, so two cubes agree on the one that they share. */
function triangulate(inside: number): number[] {
  const isInside = (corner: number): boolean => !!((inside >> corner) & 1);
  const next = new Map<number, number>();
  for (const face of faces())
    for (let start = 0; start < 4; start++) {
      const corner = (k: number): number => face[(start + k) % 4];
      if (isInside(corner(0)) || !isInside(corner(1))) continue;
      let last = 1;
      while (isInside(corner(last + 1))) last++;
      next.set(edgeBetween(corner(0), corner(1)), edgeBetween(corner(last), corner(last + 1)));
    }
  return strandsOf([...next].flat()).flatMap((loop) =>
    loop.slice(2, -1).flatMap((edge, k) => [loop[0], loop[k + 1], edge]),
  );
}

const cases: number[][] = [];

/** The triangles, as three edges each, that face away from the corners whose bits are set. */
export const trianglesOfCube = (inside: number): number[] => (cases[inside] ??= triangulate(inside));

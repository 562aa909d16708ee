export type Vector = ArrayLike<number>;

/** A vertex this close to a plane, as a share of the numbers that place it, is on neither side. */
const SLACK = 1e-7;

/**
 * The triangles that a line may pass through, in one pass and with no tree. Two planes meet in the line, and a
 * triangle with all its corners on one side of either is left out.
 */
export function trianglesNear(
  positions: Float32Array,
  triangles: Vector,
  origin: Vector,
  direction: Vector,
): number[] {
  const sides = new Uint8Array(positions.length / 3);
  const lengths = Array.from(direction, Math.abs).slice(0, 3);
  const along = lengths.indexOf(Math.max(...lengths));
  for (const turn of [1, 2])
    markSides(sides, turn * turn, positions, origin, direction, along, (along + turn) % 3);
  const found: number[] = [];
  for (let at = 0; at < triangles.length; at += 3)
    if (!(sides[triangles[at]] & sides[triangles[at + 1]] & sides[triangles[at + 2]])) found.push(at / 3);
  return found;
}

/** Sets `bit`, or the next one, for each vertex that lies above, or below, the line on the axis `across`. */
function markSides(
  sides: Uint8Array,
  bit: number,
  positions: Float32Array,
  origin: Vector,
  direction: Vector,
  along: number,
  across: number,
): void {
  const slope = direction[across] / direction[along];
  const [start, offset] = [origin[along], origin[across]];
  for (let vertex = 0, at = 0; vertex < sides.length; vertex++, at += 3) {
    const height = positions[at + across] - offset;
    const line = (positions[at + along] - start) * slope;
    const slack = (Math.abs(height) + Math.abs(line)) * SLACK;
    sides[vertex] |= height - line > slack ? bit : line - height > slack ? bit * 2 : 0;
  }
}

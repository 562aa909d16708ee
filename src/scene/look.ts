import { POINTS, TRIANGLES } from '../geometry/geometry.js';
import { fault } from '../problems/fault.js';
import { USES_SURFACE, type Numeric } from '../values/value.js';
import { LOOK_SIZE, SIZE_SLOT, type Rows } from './batch.js';
import { late } from './late.js';
import { enterCopies, isSet, laneBuffer, run } from './read.js';

const WHITE = [1, 1, 1, 1];
const results = laneBuffer(4);

/** Writes one value into every row of a part. Opacity multiplies what is there. */
function write(
  { node, part, batch, row, end }: Rows,
  name: string,
  slot: number,
  size: number,
  fallback?: Numeric,
): void {
  let value = (!isSet(node, name) && (part.look?.[name] ?? fallback)) || (node.values[name] as Numeric);
  // A colour that varies over a surface is in its vertices.
  if (value.uses! & USES_SURFACE) {
    value = WHITE;
    if (!node.values.surface && !node.values.curve)
      node.content!.flag(node, 'color result', fault('no-surface'));
  }
  const { data } = batch.looks;
  for (let first = 0, at = row * LOOK_SIZE + slot, lanes; first < end; first += lanes) {
    lanes = enterCopies(node, first, end);
    const stride = run(node, name, value, results);
    for (let lane = 0; lane < lanes; lane++, at += LOOK_SIZE)
      if (slot === 3) {
        if ((data[at] *= results[lane * stride]) < 1) batch.mixed = true;
      } else for (let k = 0; k < size; k++) data[at + k] = results[lane * stride + k];
  }
}

/** Writes the colours and sizes of a part's rows. */
export function writeLooks(rows: Rows): void {
  const { geometry, material, looks } = rows.batch;
  const painted = geometry.colors || material.layers.some((layer) => layer.role === 'color');
  write(rows, 'color', 0, 4, painted ? WHITE : undefined);
  write(rows, 'opacity', 3, 1);
  write(rows, 'emissive', 4, 3);
  write(rows, 'shininess', 7, 1);
  if (material.shading === 'pbr') {
    write(rows, 'metalness', 8, 1);
    write(rows, 'roughness', 9, 1);
  } else write(rows, 'specular', 8, 3);
  if (geometry.mode < TRIANGLES)
    write(rows, geometry.mode === POINTS ? 'pointSize' : 'lineWidth', SIZE_SLOT, 1);
  looks.touch(rows.row, rows.end);
  late.afterLooks?.(rows);
}

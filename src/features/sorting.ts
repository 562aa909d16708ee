import type { GlElement } from '../elements/element.js';
import { planesOf, sphereInView } from '../render/culling.js';
import { MANY_BATCHES, rowSorter } from '../render/draw-list.js';
import type { Frame } from '../render/frame.js';
import { LOOK_SIZE, type Batch } from '../scene/batch.js';
import { sphereOfRow } from '../scene/extent.js';
import type { Material } from '../scene/material.js';
import { mirrors } from '../scene/place.js';
import { depthRank } from './sorting/depth.js';
import { IN_TAG_ORDER, queueRow, SEE_THROUGH, SOLID, takeDraws } from './sorting/queue.js';

// Row-by-row drawing, for meshes that are see-through, mirrored, drawn in the order of their tags or mostly out of view.

const isOpaque = ({ alpha }: Material): boolean => alpha === 'opaque' || alpha === 'mask';

const isOrdered = ({ material }: Batch): boolean => !material.depthTest || material.blend.length > 1;

/** Whether a material's textures or shader can make holes in it. */
function hasHoles(material: Material, { pictures }: Frame): boolean {
  const first = material.layers.find(({ role }) => role === 'color');
  const cuts = material.layers.some(
    (layer) =>
      layer.role === 'opacity' ||
      (layer.role === 'color' &&
        (layer === first || layer.node.values.blend === 'multiply') &&
        pictures.get(layer.picture)?.translucent),
  );
  return material.alpha === 'holes' || (cuts && !isOpaque(material));
}

/** The place of the last tag that is drawn with the depth test. */
function lastSolidTag(batches: Batch[]): number {
  let last = -1;
  for (const batch of batches)
    if (!isOrdered(batch)) for (const { node } of batch.members) last = Math.max(last, node.order);
  return last;
}

/** A batch is culled row by row when over half of this many of its rows are out of view. */
const PROBES = 16;
/** Among many batches, those with fewer rows than this share the sorter's buffer, and so one upload. */
const FEW_ROWS = 8;

function mostlyHidden(batch: Batch, planes: number[][]): boolean {
  let seen = 0;
  for (let k = 0; k < PROBES; k++) {
    const row = Math.floor(((k * 0.618034) % 1) * batch.count);
    sphereOfRow(batch.geometry.bounds, batch.matrixOf?.(row) ?? batch.matrices.data.subarray(row * 16), 0);
    if (sphereInView(planes)) seen++;
  }
  return seen * 2 < PROBES;
}

rowSorter.prefers = (batch, frame, whollyInView) =>
  (batch.count < FEW_ROWS && frame.content.batches.size > MANY_BATCHES) ||
  (!whollyInView && mostlyHidden(batch, planesOf(frame)));

rowSorter.sort = (batches, { draws, culled }, frame, planes) => {
  if (batches.some(isOrdered)) frame.content.sort();
  // A mesh with no depth test is covered by the tags after it, so then all solid meshes go by their tags.
  const byTag = batches.some((batch) => !batch.material.depthTest);
  if (byTag) for (const { batch } of draws.splice(0)) batches.push(batch);
  const lastSolid = byTag ? lastSolidTag(batches) : -1;
  const cutOuts = new Set<Batch>();

  batches.forEach((batch, index) => {
    const { material, geometry, matrices, looks } = batch;
    const cut = material.extras?.shader ? [] : planes;
    const holes = hasHoles(material, frame);
    const opaque = isOpaque(material);
    const ordered = isOrdered(batch);
    const blended = material.blend[0] !== 'normal' || (geometry.translucent && !opaque);
    let seen = false;
    let mixed = false;
    if (holes) cutOuts.add(batch);
    for (const { node, row: first, end } of batch.members)
      for (let row = first; row < first + end; row++) {
        const mirrored = mirrors(matrices.data, row * 16);
        const faint = !opaque && looks.data[row * LOOK_SIZE + 3] < 1;
        mixed ||= mirrored || faint;
        sphereOfRow(geometry.bounds, matrices.data, row * 16);
        if (!sphereInView(cut)) continue;
        seen = true;
        if (ordered)
          queueRow(
            index,
            row,
            !material.depthTest && node.order < lastSolid ? SOLID : IN_TAG_ORDER,
            node.order,
          );
        else {
          if (!blended && !faint) queueRow(index, row, SOLID, byTag ? node.order : index * 2 + +mirrored);
          if (blended || faint || holes)
            queueRow(index, row, SEE_THROUGH, depthRank(batch, row, frame.camera));
        }
      }
    // Writing rows only ever sets this, and here every row has been looked at.
    batch.mixed = mixed;
    if (!seen) culled.push(batch);
  });
  takeDraws(batches, cutOuts, draws);
};

/** What was drawn from the scene before this loaded, such as its shadow maps, is out of date. */
export function attach({ scene }: GlElement): void {
  if (scene) scene.content.meshVersion++;
}

import { dot } from 'gl-matrix/esm/vec3.js';
import { keeps, regionsOf } from '../../clipping/kept.js';
import { mirrors, transformPoint } from '../../math/matrices.js';
import { heightOver } from '../../math/plane-cuts.js';
import { addScaled } from '../../math/vectors.js';
import type { Region } from '../../scene/clip.js';
import { usesAlpha } from '../../scene/material.js';
import { posedGeometry } from '../../scene/posed-geometry.js';
import type { Item } from './items.js';

/** One instance of an item, with its vertices in place. */
export interface Copy {
  item: Item;
  instance: number;
  model: number[];
  /** For each vertex, x y z. */
  world: number[][];
  /** The same through the item's lens. */
  seen: number[][];
  alpha: number;
  /** Whether its front faces run clockwise in the picture. */
  isClockwise: boolean;
  /** 0 where depth decides what is in front. Else it covers all of a lower rank. */
  rank: number;
  /** Of meshes in one plane, the highest is on top. */
  layer: number;
  /** What is cut away from it. */
  regions: Region[];
}

/** More than a scene has tags. */
const RANKS_IN_A_PASS = 1e7;

/** What the sides of axes take from a rod, which ends square where its middle line leaves them. */
function rodRegions(sides: Region[], model: number[]): Region[] {
  const [start, end] = [0, 1].map((y) => transformPoint(model, [0, y, 0]));
  const way = addScaled(end, start, -1);
  return sides.map((region) =>
    region.map((plane) => {
      const slope = dot(way, plane) / dot(way, way);
      return [...way.map((part) => part * slope), heightOver(plane, start) - dot(way, start) * slope];
    }),
  );
}

export function* copiesOf(item: Item): Generator<Copy> {
  const { batch, pass, lens, turn } = item;
  const { material, instances } = batch;
  const { cube } = material.clip ?? {};
  const isRod = cube?.anchor?.some(Boolean);
  const regions = [...regionsOf(material.clip), ...item.regions];
  for (const { mesh, primitive, start, count } of batch.ranges) {
    const { positions: p } = posedGeometry(primitive, pass.scene);
    for (let instance = start; instance < start + count; instance++) {
      const m = [...batch.worldMatrixOf(instance)];
      const alpha = instances.alphaOf(instance);
      if (material.alphaMode === 'mask' ? alpha < material.alphaCutoff : usesAlpha(material) && !(alpha > 0))
        continue;
      if (cube?.anchor && !isRod && !keeps({ cube }, m.slice(12, 15), m)) continue;
      const [world, seen]: number[][][] = [[], []];
      for (let at = 0; at < p.length; at += 3) {
        const w = m[3] * p[at] + m[7] * p[at + 1] + m[11] * p[at + 2] + m[15];
        const x = (m[0] * p[at] + m[4] * p[at + 1] + m[8] * p[at + 2] + m[12]) / w;
        const y = (m[1] * p[at] + m[5] * p[at + 1] + m[9] * p[at + 2] + m[13]) / w;
        const z = (m[2] * p[at] + m[6] * p[at + 1] + m[10] * p[at + 2] + m[14]) / w;
        world.push([x, y, z]);
        seen.push(lens.project(x, y, z));
      }
      yield {
        item,
        instance,
        model: m,
        world,
        seen,
        alpha: usesAlpha(material) ? Math.min(1, alpha) : 1,
        isClockwise: (mirrors(m) !== material.clockwise) !== !!pass.camera.mirrored,
        rank: material.depthTest ? 0 : (turn + 1) * RANKS_IN_A_PASS + mesh.order,
        layer: instances.layerOf(instance),
        regions: isRod ? [...regions, ...rodRegions(cube!.regions, m)] : regions,
      };
    }
  }
}

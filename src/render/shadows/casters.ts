import { TRIANGLES } from '../../geometry/geometry.js';
import type { Batch } from '../../scene/batch.js';
import type { Frame } from '../frame.js';

/** What glows or is drawn over everything blocks no light. */
export const casts = ({ geometry, material }: Batch): boolean =>
  material.castsShadow && geometry.mode >= TRIANGLES && material.depthTest && material.blend !== 'add';

export const letsLightThrough = (batch: Batch): boolean =>
  batch.mayBeTransparent || batch.material.alphaMode === 'mask';

/** What casters look like apart from their meshes: a live or sliding picture moves holes, and an author's shader moves anything. */
export function liveState(frame: Frame): string {
  let state = '';
  for (const batch of frame.scene.batches.values()) {
    const { customShader, textures } = batch.material;
    if (customShader) state += `${frame.scene.time} ${frame.scene.version}`;
    if (letsLightThrough(batch))
      state += textures.map(({ source, node }) => [
        source.version,
        node.version,
        node.timed && frame.scene.time,
      ]);
  }
  return state;
}

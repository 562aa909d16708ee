import { BLEND_OVER } from '../gl/state.js';
import type { Frame } from '../render/frame.js';
import { submit } from '../render/pass.js';
import type { Draw } from '../render/queue.js';
import type { Clipping } from '../render/slots.js';
import { clipChunk } from './chunk.js';
import { rimsOf, SOFT, type RimDraw } from './rims.js';

/** Draws them again, blended. All but their rims then fails the depth test. */
function drawRims(frame: Frame, opaque: Draw[]): void {
  const rims = opaque
    // Those with see-through texels are drawn again anyway.
    .filter(({ batch, blend }) => batch.material.clip && !blend && !batch.hasPixelAlpha)
    .map((draw): RimDraw => ({ ...draw, blend: BLEND_OVER, isRim: true }));
  submit(
    frame,
    rims.filter((draw) => rimsOf(frame, draw).some(([kind]) => kind === SOFT)),
  );
}

/** Axes and cuts both bring this with them. */
export const clipping: Clipping = { clipChunk, drawRims };

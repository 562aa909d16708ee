import { constant, type Gpu } from './gpu.js';

/** The fixed-function state of a draw. All drawing goes through `setState`, which skips what is already set. */
export interface DrawState {
  depthTest?: boolean;
  depthWrite?: boolean;
  /** Which faces are drawn: both unless set. */
  side?: 'front' | 'back' | 'both';
  clockwise?: boolean;
  /** Keywords for the source and destination factors of colour, then of alpha, split by spaces. */
  blend?: string;
}

export const BLEND_OVER = 'one one-minus-src-alpha one one-minus-src-alpha';

export function setState(gpu: Gpu, { depthTest, depthWrite, side, clockwise, blend }: DrawState): void {
  const { gl } = gpu;
  if (gpu.changes('depthTest', !depthTest)) gl[depthTest ? 'enable' : 'disable'](gl.DEPTH_TEST);
  if (gpu.changes('depthWrite', !depthWrite)) gl.depthMask(!!depthWrite);
  if (gpu.changes('clockwise', !clockwise)) gl.frontFace(clockwise ? gl.CW : gl.CCW);
  if (gpu.changes('side', side)) {
    gl[side === 'front' || side === 'back' ? 'enable' : 'disable'](gl.CULL_FACE);
    gl.cullFace(side === 'back' ? gl.FRONT : gl.BACK);
  }
  if (gpu.changes('blend', blend)) {
    gl[blend ? 'enable' : 'disable'](gl.BLEND);
    if (blend) gl.blendFuncSeparate(...(blend.split(' ').map((name) => constant(gl, name)) as [0, 0, 0, 0]));
  }
}

import { useSampler } from '../../gl/sampler.js';
import { drawScreen, useScreenProgram } from '../../gl/screen.js';
import { useTarget, type Target } from '../../gl/target.js';
import { bindSpare } from '../../gl/texture.js';
import { DECODE } from '../decode.js';
import type { Frame } from '../frame.js';

/** A copy of what had been drawn so far, for glass to look at. Its colours are premultiplied. */
export interface Backdrop {
  target: Target;
  sampler: WebGLSampler;
  /** Whether it has mipmaps. */
  blurs: boolean;
  /** Whether it is read as linear light, and not as the picture's own values. */
  linear: boolean;
}

function copy({ gpu: { gl }, width, height }: Frame, from: WebGLFramebuffer | null, to: Target): void {
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
  if (from) {
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  } else {
    // A blit needs equal formats, and the canvas's is the browser's choice.
    bindSpare(gl, to.color);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  }
}

/** Copies the picture in a framebuffer, and leaves that bound. The copy lasts until the next one. */
export function takeBackdrop(frame: Frame, framebuffer: WebGLFramebuffer | null, blurs: boolean): Backdrop {
  const { gpu, width, height, scene } = frame;
  const { gl } = gpu;
  // Light is blurred, and not its sRGB values: frosted black and white come to 188.
  const linear = blurs && scene.gamma;
  const target = useTarget(gpu, 'backdrop', width, height, {
    color: linear ? gl.SRGB8_ALPHA8 : gl.RGBA8,
    mipmaps: blurs,
  });
  if (linear) {
    const shown = useTarget(gpu, 'to decode', width, height, { color: gl.RGBA8 });
    copy(frame, framebuffer, shown);
    target.bind();
    useScreenProgram(gpu, DECODE).setTexture('uPicture', shown.color);
    drawScreen(gpu);
  } else copy(frame, framebuffer, target);
  if (blurs) target.generateMipmaps();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const minFilter = blurs ? 'linear-mipmap-nearest' : 'linear';
  const sampler = useSampler(gpu, ['linear', minFilter, 'clamp-to-edge', 'clamp-to-edge']);
  return { target, sampler, blurs, linear };
}

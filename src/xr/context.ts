import type { Gl } from '../gl/gpu.js';
import { fault } from '../problems/fault.js';

/** Where the headset hangs on another GPU, the first attempt makes the browser change over, and is lost in that. */
const ATTEMPTS = 2;

/**
 * A context that can draw for the device. Making the page's own one compatible could lose it, and emulators need a
 * canvas that is an element.
 */
export async function contextForDevice(): Promise<Gl> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const canvas = document.createElement('canvas');
    const gl = canvas.getContext('webgl2', { xrCompatible: true }) as Gl | null;
    try {
      await gl?.makeXRCompatible();
      if (gl && !gl.isContextLost()) return gl;
    } catch {
      // The fault below says it.
    }
  }
  throw fault('xr-graphics');
}

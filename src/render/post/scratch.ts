import type { Gl, Resource } from '../../gl/gpu.js';
import { Target } from '../../gl/target.js';

/** The effects' targets for one size of picture. They are freed together, as a blur that swells goes back and forth among them. */
export class ScratchTargets implements Resource {
  private readonly targets = new Map<string, Target>();

  constructor(
    private readonly gl: Gl,
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** Binds the target of this name that is `shrink` times smaller than the picture. */
  bind(name: string, shrink: number): Target {
    const { gl, targets, width, height } = this;
    const key = `${name} ${shrink}`;
    const target =
      targets.get(key) ??
      new Target(gl, Math.ceil(width / shrink), Math.ceil(height / shrink), { color: gl.RGBA8 });
    targets.set(key, target);
    target.bind();
    return target;
  }

  dispose(): void {
    for (const target of this.targets.values()) target.dispose();
  }
}

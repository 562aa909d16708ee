import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlViewer } from '../elements/viewer.js';
import type { ViewportObserver } from '../elements/viewport.js';
import type { Gpu, Resource } from '../gl/gpu.js';
import { SAMPLES, useTarget, type Target } from '../gl/target.js';
import { asFault } from '../problems/fault.js';
import { render } from '../render/pipeline.js';
import { idOf } from '../scene/identity.js';
import { scalar } from '../scene/read.js';
import { Feed } from './feed.js';

/** The side of a hidden scene that gives no size. */
const HIDDEN_SIDE = 512;
const MAX_SIDE = 4096;

/** The scenes that are being brought up to date, so that a cycle of them ends. */
const syncing = new Set<SceneDriver>();

/** A scene or view, drawn again into a texture that never leaves the GPU. */
export class ViewerFeed extends Feed implements ViewportObserver {
  readonly available = true;
  private dirty = true;
  private drawing = false;
  private target?: Target;
  /** What its last picture used, which the next will want again. */
  private used: Resource[] = [];

  constructor(readonly viewer: GlViewer) {
    super();
    viewer.viewport.observers.add(this);
  }

  invalidated(): void {
    this.dirty = true;
    this.redraw();
  }

  /**
   * A scene that shows itself, directly or through others, reads the resolved texture while it draws into the
   * multisampled buffer, and so sees its previous picture.
   */
  protected update(gpu: Gpu): void {
    const { viewer } = this;
    const { driver } = viewer;
    if (this.drawing) return;
    const size = this.size();
    const { width, height } = Object.assign(this.source, { width: size.width, height: size.height });
    const target = useTarget(gpu, `live ${idOf(this)}`, width, height, {
      color: gpu.gl.RGBA8,
      depth: 'buffer',
      samples: SAMPLES,
      mipmaps: true,
    });
    this.dirty ||= target !== this.target;
    this.target = target;
    this.texels.picture = target.color!;
    if (driver?.moving) this.redraw();
    if (!driver) return;
    if (!this.dirty) return this.used.forEach((resource) => gpu.used.push(resource));
    const usedBefore = gpu.used.length;
    this.dirty = false;
    this.drawing = true;
    try {
      render(gpu, viewer.viewport.renderView(size, width / height), target.framebuffer);
      if (gpu.awaited.size) this.dirty = true;
      else {
        target.resolve();
        this.source.version++;
        driver.playback.clock.start();
      }
    } catch (thrown) {
      if (!gpu.gl.isContextLost()) viewer.report('draw', asFault(thrown));
    }
    this.used = gpu.used.slice(usedBefore);
    this.drawing = false;
  }

  protected override sync(user: SceneDriver): void {
    const { viewer } = this;
    const { driver } = viewer;
    if (driver && driver !== user && !syncing.has(driver)) {
      syncing.add(user);
      driver.want();
      // Off the screen nothing else moves its clock.
      if (!driver.moving || !driver.advance(document.timeline.currentTime as number)) driver.sync();
      syncing.delete(user);
    }
    // Waiting for the other scene's `ready` would never end in a cycle, so this one waits for its loads.
    for (const work of viewer.owner.pending) user.owner.wait(work);
  }

  private size(): { width: number; height: number; pixelRatio: number } {
    const { node, viewport } = this.viewer;
    const { box, visible } = viewport;
    if (!visible) box.measure();
    if (box.width && box.height) return box.pixels();
    const asked = scalar(node, 'resolution')!;
    const given = [scalar(node, 'width'), scalar(node, 'height')];
    const sides = given.map((side, k) => side || given[1 - k] || HIDDEN_SIDE);
    const pixelRatio = Math.min(asked > 0 ? asked : 1, MAX_SIDE / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * pixelRatio)));
    return { width, height, pixelRatio };
  }
}

import { allViewports } from '../elements/all-viewports.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Gl } from '../gl/gpu.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { swapContext } from '../stage/context.js';
import { freeUnused, giveStageTo } from '../stage/loop.js';
import { Arrangement } from './arrangement.js';
import { NEAREST } from './cameras.js';
import { Pointers } from './pointers.js';
import { poseOf } from './poses.js';
import { click, hitAlong } from './rays.js';
import { Stereo } from './stereo.js';

/** A frame after a pause counts for no more seconds than this. */
const LONGEST_FRAME = 0.1;

/** One stay of a scene in AR or VR. The page's scenes stand still meanwhile. */
export class Immersion {
  private readonly pointers: Pointers;
  private arrangement?: Arrangement;
  /** While files are on their way, the scene's layout as it was measured. */
  private measuredAt?: number;
  private lastTime = 0;
  private failure?: Fault;

  constructor(
    private readonly driver: SceneDriver,
    private readonly session: XRSession,
    private readonly room: XRReferenceSpace,
    private readonly viewerSpace: XRSpace,
    private readonly isAr: boolean,
  ) {
    this.pointers = new Pointers(session, room, {
      hitAlong: (pose) => {
        driver.sync();
        return this.arrangement && hitAlong(driver.scene, this.arrangement.placement, pose);
      },
      clicked: click,
    });
    // The reader has asked the device to take where they now are for the room's middle.
    room.addEventListener('reset', () => this.forgetArrangement());
  }

  /** Resolves when the session has ended and the page is as it was. It rejects with the fault that ended it. */
  async run(gl: Gl): Promise<void> {
    const { driver, session } = this;
    // Each eye has a depth buffer and antialiasing of its own.
    const layer = new XRWebGLLayer(session, gl, { antialias: false, depth: false });
    const stereo = new Stereo(driver, layer, this.isAr || session.environmentBlendMode === 'additive');
    const ended = new Promise((resolve) => session.addEventListener('end', resolve));
    const controller = {
      hostDisconnected: () => queueMicrotask(() => driver.element.isConnected || this.end()),
    };
    const onFrame: XRFrameRequestCallback = (time, frame) => {
      try {
        this.frame(time, frame, stereo);
        session.requestAnimationFrame(onFrame);
      } catch (thrown) {
        this.end(gl.isContextLost() ? fault('xr-graphics') : asFault(thrown));
      }
    };
    session.updateRenderState({ baseLayer: layer, depthNear: NEAREST });
    session.requestAnimationFrame(onFrame);
    gl.canvas.addEventListener('webglcontextlost', () => this.end(fault('xr-graphics')));
    driver.element.addController(controller);
    controller.hostDisconnected();
    const pageContext = swapContext(gl);
    giveStageTo(stereo.presenters);

    await ended;
    driver.element.removeController(controller);
    swapContext(pageContext);
    giveStageTo();
    for (const viewport of allViewports()) viewport.invalidate();
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    if (this.failure) throw this.failure;
  }

  private end(failure?: Fault): void {
    this.failure ??= failure;
    // It may have ended already.
    this.session.end().catch(() => {});
  }

  private forgetArrangement(): void {
    this.arrangement?.end();
    this.arrangement = undefined;
  }

  private frame(time: number, frame: XRFrame, stereo: Stereo): void {
    const { driver, session, room } = this;
    const { scene, playback, owner, element, viewport } = driver;
    const seconds = Math.min((time - this.lastTime) / 1000, LONGEST_FRAME);
    this.lastTime = time;
    // `max-fps` holds the scene's time back, but never the head's motion.
    if (!driver.advance(time)) driver.sync();
    // A device that has not yet found its bearings has no pose.
    const viewer = frame.getViewerPose(room);
    if (!viewer) return;

    if (this.measuredAt !== undefined && this.measuredAt !== scene.layout) this.forgetArrangement();
    if (!this.arrangement) this.measuredAt = scene.layout;
    const arrangement = (this.arrangement ??= new Arrangement(driver, session, this.viewerSpace, this.isAr));
    if (!owner.pending.size) this.measuredAt = undefined;
    const pointers = this.pointers.update(frame);
    arrangement.update(pointers, { frame, room, head: poseOf(viewer.transform) }, seconds);
    stereo.draw(viewer, session.renderState, arrangement, pointers);
    freeUnused();
    playback.clock.start();
    viewport.transient = true;
    element.dispatchEvent(new CustomEvent('gl-frame', { detail: { time: scene.time } }));
  }
}

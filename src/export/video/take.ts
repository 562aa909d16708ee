import { subtract } from 'gl-matrix/esm/vec3.js';
import type { SceneDriver } from '../../elements/scene-driver.js';
import { subjects } from '../../elements/subjects.js';
import type { Viewport } from '../../elements/viewport.js';
import { turnedAbout } from '../../math/turn.js';
import { addScaled } from '../../math/vectors.js';
import type { CameraPose, CameraState } from '../../scene/camera.js';
import { MeshNode, ViewNode } from '../../scene/nodes.js';
import { scalar } from '../../scene/read.js';

const USUAL_SECONDS = 6;
/** A loop is repeated until it lasts the first of these, and is passed over if it takes more than the second. */
const [SHORTEST_LOOP, LONGEST_LOOP] = [3, 60];

/** The scene's seconds for each of a video's. The reader's pause does not count. */
const speedOf = (driver: SceneDriver): number => (driver.animated ? driver.playback.speed : 0);

/** Whole loops of the longest clip or spin, where there is one. */
export function usualDuration(driver: SceneDriver): number {
  let longest = 0;
  for (const node of driver.scene.timed) {
    const rate = node instanceof ViewNode && scalar(node, 'autoRotate');
    const clip = node instanceof MeshNode && subjects.models?.factsOf(node)?.duration;
    longest = Math.max(longest, rate ? Math.abs(360 / rate) : clip || 0);
  }
  const loop = longest / Math.abs(speedOf(driver));
  return loop > 0 && loop <= LONGEST_LOOP ? loop * Math.ceil(SHORTEST_LOOP / loop) : USUAL_SECONDS;
}

/** A camera goes round its target, unless it looks around from one place. */
function turned(pose: CameraPose, angle: number, looksAround: boolean): CameraPose {
  const { eye, target, up } = pose;
  const back = turnedAbout(subtract([], eye, target) as number[], up, angle);
  return looksAround
    ? { ...pose, target: addScaled(eye, back, -1) }
    : { ...pose, eye: addScaled(target, back, 1) };
}

/** Holds a scene's clock and camera for the length of a video. One that stands still is turned once. */
export class Take {
  private readonly start: number;
  private readonly speed: number;
  /** What the reader has done to the camera, and the same with the turn after it. */
  private readers: CameraState['adjust'];
  private own: CameraState['adjust'];

  constructor(
    private readonly viewport: Viewport,
    private readonly driver: SceneDriver,
    private readonly duration: number,
  ) {
    driver.playback.isStepped = true;
    driver.sync();
    viewport.controls.handling?.settle();
    this.start = driver.playback.clock.time;
    this.speed = speedOf(driver);
  }

  seek(seconds: number): void {
    const { driver, speed } = this;
    if (speed) driver.playback.clock.seek(this.start + seconds * speed);
    else this.turn(seconds / this.duration);
    driver.invalidate();
  }

  /** Puts all back. */
  end(): void {
    const { viewport, driver } = this;
    if (this.speed) driver.playback.clock.seek(this.start);
    if (viewport.cameraState.adjust === this.own) viewport.cameraState.adjust = this.readers;
    driver.playback.isStepped = false;
    driver.invalidate();
    driver.sync();
  }

  /** The near side goes to the right, as under a drag that way. */
  private turn(share: number): void {
    const { cameraState, element } = this.viewport;
    if (cameraState.adjust !== this.own) this.readers = cameraState.adjust;
    const angle = (this.driver.scene.leftHanded ? 2 : -2) * Math.PI * share;
    cameraState.adjust = this.own = (pose) =>
      turned(this.readers?.(pose) ?? pose, angle, element.node.values.controls === 'look');
  }
}

import { subtract } from 'gl-matrix/esm/vec3.js';
import type { SceneDriver } from '../../elements/scene-driver.js';
import type { Viewport } from '../../elements/viewport.js';
import { turnedAbout } from '../../math/turn.js';
import { addScaled } from '../../math/vectors.js';
import type { CameraPose, CameraState } from '../../scene/camera.js';

function turned({ eye, target, up }: CameraPose, angle: number): CameraPose {
  return {
    eye: addScaled(target, turnedAbout(subtract([], eye, target) as number[], up, angle), 1),
    target,
    up,
  };
}

/** Holds a scene's clock and camera for the length of a video. One that stands still is turned once. */
export class Take {
  private readonly start: number;
  /** The scene's seconds for each of the video's. */
  private readonly speed: number;
  private readonly adjust: CameraState['adjust'];

  constructor(
    private readonly viewport: Viewport,
    private readonly driver: SceneDriver,
    private readonly duration: number,
  ) {
    const { playback } = driver;
    playback.isStepped = true;
    driver.sync();
    this.start = playback.clock.time;
    this.speed = driver.animated ? playback.speed : 0;
    this.adjust = viewport.cameraState.adjust;
  }

  seek(seconds: number): void {
    const { viewport, driver, speed, adjust } = this;
    if (speed) driver.playback.clock.seek(this.start + seconds * speed);
    else {
      // The near side goes to the right, as under a drag that way.
      const angle = (driver.scene.leftHanded ? 2 : -2) * Math.PI * (seconds / this.duration);
      viewport.cameraState.adjust = (pose) => turned(adjust?.(pose) ?? pose, angle);
    }
    driver.invalidate();
  }

  /** Puts all back. */
  end(): void {
    const { viewport, driver } = this;
    if (this.speed) driver.playback.clock.seek(this.start);
    else viewport.cameraState.adjust = this.adjust;
    driver.playback.isStepped = false;
    driver.invalidate();
    driver.sync();
  }
}

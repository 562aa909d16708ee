import type { GlMesh, GlScene } from '../../src/index.js';
import { byId } from '../playground/shared/dom.js';

/** Fine enough for any clip, and an arrow key still moves it visibly. */
const STEPS = 200;

/** The slider that shows and sets the time in a clip. */
export class Scrubber {
  private readonly slider = byId<HTMLInputElement>('time');
  private scene?: GlScene;
  private duration = 0;

  constructor() {
    const { slider } = this;
    slider.max = `${STEPS}`;
    slider.oninput = () => {
      this.scene!.time = (slider.valueAsNumber / STEPS) * this.duration;
    };
    // The clip waits while the thumb is held.
    slider.onpointerdown = () => {
      const scene = this.scene!;
      const held = new AbortController();
      scene.paused = true;
      held.signal.onabort = () => (scene.paused = false);
      for (const type of ['pointerup', 'pointercancel'])
        addEventListener(type, () => held.abort(), { signal: held.signal });
    };
  }

  /** Takes the clip that a mesh plays now. */
  follow(scene: GlScene, mesh: GlMesh): void {
    this.scene = scene;
    this.duration = mesh.duration;
    this.slider.parentElement!.hidden = !this.duration;
    this.show(scene.currentTime);
  }

  /** Shows a time of the scene's clock. As in the clip itself, the very end is not yet the start. */
  show(time: number): void {
    const { slider, duration } = this;
    if (!duration) return;
    const seconds = time > duration ? time % duration : time;
    slider.valueAsNumber = (seconds / duration) * STEPS;
    slider.setAttribute('aria-valuetext', `${seconds.toFixed(2)} of ${duration.toFixed(2)} seconds`);
    byId('seconds').textContent = `${seconds.toFixed(2)} s`;
  }
}

import type { SceneDriver } from './scene-driver.js';

/** Shows a scene's `poster` until it is drawn with all of its files. */
export class Poster {
  private image?: HTMLImageElement;

  constructor(private readonly driver: SceneDriver) {}

  /** Waits for the tag's other attributes, since `loading` must be known before `src` is set. */
  update(): void {
    const { owner, root } = this.driver;
    const show = (): void => {
      const { poster, loading } = root.values;
      if (poster) Object.assign(this.image ?? this.add(), { loading, src: poster });
      else this.remove();
    };
    owner.wait(Promise.resolve().then(show));
  }

  private add(): HTMLImageElement {
    const { viewport, element } = this.driver;
    const image = (this.image = viewport.addPart('img', 'poster'));
    image.alt = '';
    image.onerror = () => this.remove();
    // The first pictures may lack a model or a texture, and stay out of sight until those have come.
    viewport.canvas.style.opacity = '0';
    const removeWhenWhole = (): unknown => element.ready.then(() => this.remove());
    if (viewport.started) removeWhenWhole();
    else element.addEventListener('gl-frame', () => queueMicrotask(removeWhenWhole), { once: true });
    return image;
  }

  private remove(): void {
    this.image?.remove();
    this.image = undefined;
    this.driver.viewport.canvas.style.opacity = '';
  }
}

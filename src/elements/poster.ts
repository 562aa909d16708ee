import type { SceneNode } from '../scene/node.js';
import { MeshNode } from '../scene/nodes.js';
import { html } from './dom.js';
import type { SceneDriver } from './scene-driver.js';

const lacksModel = (node: SceneNode): unknown =>
  node instanceof MeshNode && node.values.src && node.shown && node.count && !node.primitives.length;

/** Shows a scene's `poster` until it is drawn with its files. A model that fails leaves it there. */
export class Poster {
  private readonly image = html('img', 'poster');

  constructor(private readonly driver: SceneDriver) {
    const { image } = this;
    image.alt = '';
    image.onerror = () => image.remove();
  }

  /** Waits for the tag's other attributes, since `loading` must be known before `src` is set. */
  update(): void {
    const { owner, root, element, viewport } = this.driver;
    const show = (): void => {
      const { poster, loading } = root.values;
      if (!poster) return this.image.remove();
      // What comes after it stays out of sight, since the first pictures may lack a model or a texture.
      element.shadowRoot!.prepend(Object.assign(this.image, { loading, src: poster }));
      if (viewport.started) this.check();
      else this.checkAfterFrame();
    };
    owner.wait(Promise.resolve().then(show));
  }

  private readonly check = async (): Promise<void> => {
    const { element, scene } = this.driver;
    await element.ready;
    if ([...scene.nodes].some(lacksModel)) this.checkAfterFrame();
    else this.image.remove();
  };

  private checkAfterFrame(): void {
    this.driver.element.addEventListener('gl-frame', this.check, { once: true });
  }
}

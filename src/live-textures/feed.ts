import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlTexture } from '../elements/tags/texture.js';
import type { Gpu } from '../gl/gpu.js';
import type { Fault } from '../problems/fault.js';
import { formOf, suppliers } from '../render/textures.js';
import type { Scene } from '../scene/scene.js';
import type { TextureSource } from '../scene/texture.js';
import { LiveTexels } from './texels.js';

/** The feeds that each scene shows. */
export const feedsOf = new WeakMap<Scene, Set<Feed>>();

/** A picture that keeps changing, with the textures that show it. */
export abstract class Feed {
  readonly source: TextureSource = {
    width: 1,
    height: 1,
    version: 0,
    transparent: true,
    premultiplied: true,
  };
  fault?: Fault;
  protected readonly texels = new LiveTexels(this.source);
  protected readonly users = new Map<GlTexture, { driver: SceneDriver; watcher: () => void }>();
  private listening?: AbortController;
  private telling = false;

  constructor() {
    suppliers.set(this.source, ({ gpu }, form) => this.texels.textureFor(gpu, form));
  }

  /** Whether there is something to show. */
  abstract get available(): boolean;

  /** Puts its present picture into `texels`. */
  protected abstract update(gpu: Gpu): void;

  /** Runs before each picture of a scene that shows it. */
  prepare(gpu: Gpu, scene: Scene): void {
    this.update(gpu);
    for (const { material } of scene.batches.values())
      for (const binding of material.textures)
        if (
          binding.source === this.source &&
          !material.customShader &&
          formOf(binding, material, scene.gamma).srgb
        )
          return this.texels.decode(gpu);
  }

  /** Runs whenever such a scene is brought up to date. */
  protected sync(_driver: SceneDriver): void {}

  /** Starts following the source, until the signal says that nothing shows it any more. */
  protected listen(_signal: AbortSignal): void {}

  add(texture: GlTexture, driver: SceneDriver): void {
    if (!this.users.size) this.listen((this.listening = new AbortController()).signal);
    const watcher = (): void => this.sync(driver);
    this.users.set(texture, { driver, watcher });
    driver.watchers.add(watcher);
    feedsOf.set(driver.scene, (feedsOf.get(driver.scene) ?? new Set<Feed>()).add(this));
  }

  remove(texture: GlTexture): void {
    const { users } = this;
    const { driver, watcher } = users.get(texture)!;
    users.delete(texture);
    driver.watchers.delete(watcher);
    if (![...users.values()].some((user) => user.driver === driver)) feedsOf.get(driver.scene)!.delete(this);
    if (!users.size) this.listening!.abort();
  }

  /** Has the scenes that show it drawn again. Scenes that show each other would go round for ever. */
  protected redraw(): void {
    if (this.telling) return;
    this.telling = true;
    for (const { driver } of this.users.values()) driver.invalidate();
    this.telling = false;
  }

  /** Has its textures look at `available` and `fault` again. */
  protected announce(): void {
    for (const texture of this.users.keys()) texture.refresh();
  }
}

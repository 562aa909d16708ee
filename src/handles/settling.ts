import type { ReactiveController } from '@lit/reactive-element';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { ViewportObserver } from '../elements/viewport.js';
import { fault } from '../problems/fault.js';
import { axesOf } from '../scene/axes-node.js';
import type { HandlePoint } from './point.js';

/** A point that moves what it depends on gets this many tries to come to rest. */
const MAX_ROUNDS = 4;

/** Brings a handle to rest within its bounds and on its mesh, after each update of its scene. */
export class Settling implements ReactiveController, ViewportObserver {
  private driver?: SceneDriver;
  /** The version of the scene in which its point found no rest. */
  private gaveUpAt?: number;

  constructor(private readonly point: HandlePoint) {
    this.hostUpdated();
  }

  hostUpdated(): void {
    const { driver, node } = this.point.tag;
    if (driver === this.driver) return;
    this.driver?.scene.landmarks.delete(node);
    this.driver?.followers.delete(this.follow);
    this.driver?.viewport.observers.delete(this);
    this.driver = driver;
    driver?.followers.add(this.follow);
    driver?.viewport.observers.add(this);
  }

  /** Off the screen a scene is not brought up to date, and yet the page may show the handle's numbers. */
  invalidated(): void {
    if (this.point.mesh && !this.driver!.viewport.visible) queueMicrotask(() => this.driver?.sync());
  }

  private readonly follow = (): void => {
    const { tag } = this.point;
    const { node } = tag;
    const { scene } = this.driver!;
    scene.landmarks[node.shown && node.count && !axesOf(node) ? 'add' : 'delete'](node);
    if (this.gaveUpAt === scene.version) return;
    let isAtRest = false;
    for (let round = 0; round < MAX_ROUNDS && !isAtRest; round++) {
      const before = tag.point;
      tag.announce();
      scene.update();
      isAtRest = tag.point === before;
    }
    this.gaveUpAt = isAtRest ? undefined : scene.version;
    tag.report('value circle', !isAtRest && fault('restless-handle'));
  };
}

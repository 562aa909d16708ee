import type { ReactiveController } from '@lit/reactive-element';
import type { CameraHandling } from '../elements/controls.js';
import type { GlElement } from '../elements/element.js';
import { framesItself } from '../elements/frames-itself.js';
import type { Cause } from '../elements/markup.js';
import type { Viewport } from '../elements/viewport.js';
import type { CameraPose } from '../scene/camera.js';
import { isSet } from '../scene/read.js';
import { blend } from './blend.js';
import { Compass } from './compass.js';
import { looksFromOutside } from './content.js';
import { Gestures } from './gestures.js';
import { Motion } from './motion.js';
import { Offsets } from './offsets.js';
import { Placing, PLACES_CAMERA } from './placing.js';
import { checkRanges, hasRanges } from './ranges.js';
import { Spin } from './spin.js';
import type { Steering } from './steering.js';

/** Puts together all that moves one viewport's camera from where its attributes say: the reader, the spin and a glide. */
export class Handling implements CameraHandling, Steering, ReactiveController {
  offsets = new Offsets();
  moved = false;
  private readonly gestures: Gestures;
  private readonly spin: Spin;
  private readonly placing = new Placing();
  private readonly gliding = new Motion();
  /** While it glides: where from, and how far it has come. */
  private glide?: { from: CameraPose; share: number };
  /** Whether the offsets hold some of the spin. */
  private hasSpun = false;
  /** What `looks` was when an attribute was last applied. */
  private looked: boolean;

  constructor(readonly viewport: Viewport) {
    const { element, driver, controls } = viewport;
    this.looked = this.looks;
    this.gestures = new Gestures(this);
    this.spin = new Spin(viewport, () => this.keepSpin());
    for (const tag of [element, driver?.element]) if (tag) this.placing.note(tag);
    controls.handling = this;
    element.addController(this);
    this.hostUpdated();
    for (const event of controls.missed.splice(0)) this.take(event);
  }

  get looks(): boolean {
    return this.viewport.element.node.values.controls === 'look';
  }

  hostUpdated(): void {
    const { element, cameraState } = this.viewport;
    checkRanges(element);
    this.spin.update();
    if (this.adjusts !== !!cameraState.adjust) this.update();
  }

  take(event: Event): void {
    if (this.viewport.driver) this.gestures.take(event);
  }

  applied(tag: GlElement, name: string, cause: Cause): void {
    const { element } = this.viewport;
    if (this.looked !== this.looks) this.reset();
    this.looked = this.looks;
    if (!this.placing.isNewView(tag, name, cause)) return;
    // A view with a place of its own, or one that looks from outside, does not go where its scene's camera does.
    const isApart = looksFromOutside(this.viewport) || PLACES_CAMERA.some((own) => isSet(element.node, own));
    if (tag !== element && isApart) return;
    // The input may be one that a step is easing.
    if (cause === 'input') this.dropOffsets();
    else this.reset();
  }

  reset(): void {
    this.glide = undefined;
    this.gliding.stop();
    this.dropOffsets();
  }

  settle(): void {
    this.gestures.halt();
    this.spin.resume();
  }

  recentre(): void {
    this.offsets.recentre();
    this.update();
  }

  steer(change: (offsets: Offsets) => void): void {
    this.spin.rest();
    change(this.offsets);
    this.moved = true;
    this.update();
    this.viewport.controls.announce();
  }

  glideFrom(from: CameraPose, seconds: number, shown?: (share: number) => void): void {
    this.spin.rest(seconds);
    this.gliding.ease(seconds, (share) => {
      this.glide = share < 1 ? { from, share } : undefined;
      this.update();
      shown?.(share);
    });
  }

  /** Goes on from where the reader left another viewport, as the playground does after an edit. */
  takeOver({ offsets }: Handling): void {
    this.offsets = offsets;
    this.moved = true;
    this.update();
  }

  private get hasOffsets(): boolean {
    const { viewport } = this;
    return (
      this.moved ||
      this.hasSpun ||
      !!this.spin.rate ||
      (hasRanges(viewport.element.node) && framesItself(viewport))
    );
  }

  private get adjusts(): boolean {
    return this.hasOffsets || !!this.glide;
  }

  private dropOffsets(): void {
    this.offsets = new Offsets();
    this.moved = this.hasSpun = false;
    this.gestures.halt();
    // Markup that is still being read has no motion to restart.
    if (this.viewport.started) this.spin.restart();
    this.update();
  }

  private keepSpin(): void {
    this.viewport.cameraNow();
    this.offsets.turn += this.offsets.spun;
    this.hasSpun = true;
    this.update();
  }

  private update(): void {
    const { cameraState, driver } = this.viewport;
    if (!this.adjusts && !cameraState.adjust) return;
    // A new function each time, since a camera is kept for as long as this stays the same.
    cameraState.adjust = this.adjusts ? (pose) => this.adjust(pose) : undefined;
    // Other views of the scene may show this camera.
    driver?.invalidate();
  }

  private adjust(pose: CameraPose): CameraPose {
    const { viewport, glide } = this;
    const compass = new Compass(viewport.driver!.scene.leftHanded, this.looks);
    if (this.hasOffsets)
      pose = this.offsets.apply(
        pose,
        compass,
        viewport.element.node,
        framesItself(viewport),
        this.spin.angle,
      );
    return glide ? blend(glide.from, pose, glide.share, compass) : pose;
  }
}

export const handlingOf = (viewport: Viewport): Handling =>
  (viewport.controls.handling as Handling | undefined) ?? new Handling(viewport);

import type { SceneDriver } from '../elements/scene-driver.js';
import { measureContent } from './content.js';
import type { Moment } from './gestures.js';
import { Handling } from './handling.js';
import { Placement } from './placement.js';
import type { Pointer } from './pointers.js';
import { SurfaceFinder } from './surfaces.js';

/** Seconds for which the hint on how to handle it stays, unless the reader finds out sooner. */
const HINT_SECONDS = 8;

/** Puts the content in the room, on a surface once there is one, and then leaves it to the reader. */
export class Arrangement {
  readonly placement: Placement;
  private readonly handling: Handling;
  /** Set while it waits in the air for a surface. */
  private search?: SurfaceFinder;
  private isPlaced = false;
  private placedFor = 0;

  constructor(
    driver: SceneDriver,
    private readonly session: XRSession,
    viewer: XRSpace,
    isAr: boolean,
  ) {
    this.placement = new Placement(measureContent(driver), isAr);
    this.handling = new Handling(session, this.placement, isAr);
    if (isAr) this.search = new SurfaceFinder(session, viewer);
  }

  /** What the reader should be told now. */
  get hint(): string | undefined {
    const { placement, handling } = this;
    if (this.search) return 'Point at a table or the floor, and move a little.';
    if (handling.isScaling && placement.isTrueSize) return `${Math.round(placement.shownZoom * 100)}%`;
    if (placement.surrounds || handling.hasMoved || this.placedFor > HINT_SECONDS) return;
    return this.session.interactionMode === 'screen-space'
      ? 'Drag to move it. Two fingers turn and scale it.'
      : 'Press and hold to move it. Two hands turn and scale it.';
  }

  update(pointers: Pointer[], moment: Moment, seconds: number): void {
    const { placement, handling, search } = this;
    const { frame, room, head } = moment;
    if (!this.isPlaced || (search && !handling.isPressed)) placement.face(head);
    this.isPlaced = true;
    const point = handling.isPressed ? undefined : search?.pointIn(frame, room);
    if (point) placement.standOn(point, head);
    handling.follow(pointers, moment, seconds);
    if (search && (point || search.isUnable || handling.hasMoved)) {
      search.stop();
      this.search = undefined;
    }
    if (!this.search) this.placedFor += seconds;
  }

  end(): void {
    this.search?.stop();
    this.handling.end();
  }
}

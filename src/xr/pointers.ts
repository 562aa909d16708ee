import { angle, distance } from 'gl-matrix/esm/vec3.js';
import type { Matrix } from '../math/matrices.js';
import { RADIANS } from '../math/rotation.js';
import type { RayHit } from '../picking/cast.js';
import { forwardOf, originOf, poseOf } from './poses.js';

/** A press that turns or travels further than this is a drag. A hand shakes as it pulls a trigger. */
const SLACK = { angle: 2.5 * RADIANS, metres: 0.025 };

export interface Press {
  /** The pointer's pose at its start. */
  start: Matrix;
  hit?: RayHit;
  isDrag: boolean;
}

/** A controller, a hand, a gaze, or a finger on a screen. */
export interface Pointer {
  source: XRInputSource;
  pose: Matrix;
  press?: Press;
}

interface PointerListener {
  hitAlong(pose: Matrix): RayHit | undefined;
  clicked(hit: RayHit): void;
}

const hasStrayed = ({ start }: Press, pose: Matrix): boolean =>
  angle(forwardOf(start), forwardOf(pose)) > SLACK.angle ||
  distance(originOf(start), originOf(pose)) > SLACK.metres;

/** Follows a session's input sources, and tells clicks from drags. */
export class Pointers {
  private readonly known = new Map<XRInputSource, Pointer>();
  /** Those whose action was completed. One that is cancelled ends with no `select`. */
  private readonly completed = new WeakSet<XRInputSource>();

  constructor(
    private readonly session: XRSession,
    private readonly room: XRSpace,
    private readonly listener: PointerListener,
  ) {
    for (const type of ['selectstart', 'squeezestart'] as const)
      session.addEventListener(type, ({ inputSource, frame }) => this.press(this.locate(inputSource, frame)));
    session.addEventListener('select', ({ inputSource }) => this.completed.add(inputSource));
    for (const type of ['selectend', 'squeezeend'] as const)
      session.addEventListener(type, ({ inputSource }) => this.release(inputSource));
  }

  /** Those that are tracked in a frame. */
  update(frame: XRFrame): Pointer[] {
    const sources = [...this.session.inputSources];
    for (const source of this.known.keys()) if (!sources.includes(source)) this.known.delete(source);
    return sources.flatMap((source) => {
      const isNew = !this.known.has(source);
      const pointer = this.locate(source, frame);
      // A finger exists only while it is down, and a second one sends no events.
      if (isNew && source.targetRayMode === 'screen') this.press(pointer);
      if (pointer?.press) pointer.press.isDrag ||= hasStrayed(pointer.press, pointer.pose);
      return pointer ?? [];
    });
  }

  private locate(source: XRInputSource, frame: XRFrame): Pointer | undefined {
    const found = frame.getPose(source.targetRaySpace, this.room);
    if (!found) return;
    const pointer = Object.assign(this.known.get(source) ?? {}, { source, pose: poseOf(found.transform) });
    this.known.set(source, pointer);
    return pointer;
  }

  private press(pointer?: Pointer): void {
    if (pointer)
      pointer.press ??= { start: pointer.pose, hit: this.listener.hitAlong(pointer.pose), isDrag: false };
  }

  private release(source: XRInputSource): void {
    const pointer = this.known.get(source);
    const press = pointer?.press;
    if (pointer) pointer.press = undefined;
    if (this.completed.delete(source) && press?.hit && !press.isDrag) this.listener.clicked(press.hit);
  }
}

import { originOf, poseOf } from './poses.js';

/** The least y of the normal of a surface that things can stand on. */
const LEVEL = 0.75;

/** Asks the device where a ray that moves with a head or a pointer meets a table or the floor. */
export class SurfaceFinder {
  /** Whether the device has turned out not to know of surfaces. */
  isUnable = false;
  private source?: XRHitTestSource;
  private readonly asked: Promise<void>;

  /** `direction` is in the ray's own space. Without it the ray points ahead. */
  constructor(session: XRSession, space: XRSpace, direction?: number[]) {
    const ask = async (): Promise<void> => {
      const [x, y, z] = direction ?? [];
      const offsetRay = direction && new XRRay({ x: 0, y: 0, z: 0, w: 1 }, { x, y, z, w: 0 });
      this.source = await session.requestHitTestSource!({ space, offsetRay });
    };
    this.asked = ask().catch(() => void (this.isUnable = true));
  }

  pointIn(frame: XRFrame, room: XRSpace): number[] | undefined {
    for (const result of this.source ? frame.getHitTestResults(this.source) : []) {
      const found = result.getPose(room);
      if (found && found.transform.matrix[5] > LEVEL) return originOf(poseOf(found.transform));
    }
  }

  /** The end of the session may have done it already. */
  stop(): void {
    this.asked.then(() => this.source?.cancel()).catch(() => {});
  }
}

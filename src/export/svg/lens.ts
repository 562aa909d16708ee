import { product, type Matrix } from '../../math/matrices.js';
import type { Frame } from '../../render/frame.js';
import { viewpointOf } from '../../render/viewpoint.js';

/** How far outside the picture things are kept, in CSS pixels: a wide line may reach into it. */
export const MARGIN = 32;

/**
 * One pass's camera. It takes a point to x·w, y·w, z·w and w, where x and y are CSS pixels from the picture's top left
 * and z is the depth that the GPU compares.
 */
export class Lens {
  readonly matrix: Matrix;
  /** Homogeneous, in world space. */
  readonly viewpoint: number[];
  /** The view volume: a point is inside where its four numbers, times those of each limit, add up to 0 or more. */
  readonly limits: number[][];
  readonly height: number;
  private readonly pixel: number[];

  constructor({ camera }: Frame, [width, height]: number[]) {
    const [x, y] = [width / 2, height / 2];
    const { projection } = camera;
    this.matrix = product([x, 0, 0, 0, 0, -y, 0, 0, 0, 0, 1, 0, x, y, 0, 1], camera.viewProjection);
    this.viewpoint = viewpointOf(camera);
    this.height = height;
    this.limits = [
      [0, 0, 1, 1],
      [0, 0, -1, 1],
      [1, 0, 0, MARGIN],
      [0, 1, 0, MARGIN],
      [-1, 0, 0, width + MARGIN],
      [0, -1, 0, height + MARGIN],
    ];
    const pixel = 2 / Math.abs(projection[5]) / height;
    this.pixel = [projection[11] ? pixel : 0, projection[10] * pixel];
  }

  project(x: number, y: number, z: number): number[] {
    const m = this.matrix;
    return [
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
      m[3] * x + m[7] * y + m[11] * z + m[15],
    ];
  }

  /** A depth, brought nearer by as much as some pixels are wide there. */
  lifted(depth: number, pixels: number): number {
    return depth + (this.pixel[0] * depth + this.pixel[1]) * pixels;
  }
}

export const heightIn = (limit: number[], point: number[]): number =>
  limit[0] * point[0] + limit[1] * point[1] + limit[2] * point[2] + limit[3] * point[3];

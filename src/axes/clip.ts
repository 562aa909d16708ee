import { inverse } from '../math/inverse.js';
import { product, transformPoint, translation } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import type { AxesNode, Clip } from '../scene/axes-node.js';
import { idOf, shared } from '../scene/identity.js';
import { cubeOf } from './cube.js';

/** What lies on a side of the cube must not be lost to rounding. */
export const SLACK = 1e-3;

/** What of a mesh has a place in the data: all of it, its y axis, or its origin. The rest goes with that. */
export type Form = 'body' | 'rod' | 'marker';

export const ANCHORS: Record<Form, number[]> = { body: [1, 1, 1], rod: [0, 1, 0], marker: [0, 0, 0] };

export const isInside = (axes: AxesNode, point: ArrayLike<number>, reach = 0.5 + SLACK): boolean =>
  transformPoint(cubeOf(axes).fromWorld, point).every((part) => Math.abs(part) <= reach);

export class CubeClip implements Clip {
  constructor(
    readonly axes: AxesNode,
    readonly form: Form,
    /** How far a tube's skin lies from its curve, in cube space. */
    readonly margin: number,
  ) {}

  get reach(): number {
    return 0.5 + SLACK + this.margin;
  }

  keeps(point: number[], model: number[]): boolean {
    const toObject = this.form !== 'body' && inverse(model);
    const anchor = toObject && transformPoint(toObject, point).map((part, k) => part * ANCHORS[this.form][k]);
    return isInside(this.axes, anchor ? transformPoint(model, anchor) : point, this.reach);
  }

  entry(origin: number[], direction: number[]): number {
    if (this.form !== 'body') return 0;
    const { fromWorld } = cubeOf(this.axes);
    const [from, to] = [origin, addScaled(origin, direction, 1)].map((end) => transformPoint(fromWorld, end));
    const entries = from.map((part, k) => (Math.abs(part) - this.reach) / ((part - to[k]) * Math.sign(part)));
    return Math.max(0, ...entries.filter((entry, k) => Math.abs(from[k]) > this.reach && entry < Infinity));
  }
}

export const clipFor = (axes: AxesNode, form: Form, margin: number): CubeClip =>
  shared(`clip ${idOf(axes)} ${form} ${margin}`, () => new CubeClip(axes, form, margin));

const DISCARD = /* glsl */ `if (any(greaterThan(abs(vInCube), vec3(1)))) discard;`;

// At a pixel's centre a varying may lie past its triangle, which would fray an edge on the side of the cube.
const CLIP: ShaderChunk = {
  vertexHead: 'uniform mat4 uToCube;uniform vec3 uAnchor;centroid out vec3 vInCube;out vec3 vCubeCentre;',
  project: /* glsl */ `
    vInCube = vCubeCentre = (uToCube * (fromEye - model * vec4(position * (1. - uAnchor), 0))).xyz;`,
  fragmentHead: 'centroid in vec3 vInCube;in vec3 vCubeCentre;',
  bindDraw(program, { camera }, { batch }) {
    const { axes, form, reach } = batch.material.clip as CubeClip;
    const toCube = product(cubeOf(axes).fromWorld, translation(camera.eye.map(Math.fround)));
    program.set(
      'uToCube',
      toCube.map((part) => part / reach),
    );
    program.set('uAnchor', ANCHORS[form]);
  },
};

/** What is see-through is blended anyway, and so can have a smooth edge. */
const CLIP_LAST = {
  ...CLIP,
  start: /* glsl */ `vec3 inSides = clamp((1. - abs(vInCube)) / max(fwidth(vCubeCentre), 1e-6), 0., 1.);`,
  output: /* glsl */ `${DISCARD} if (pixel.a < .99) pixel *= inSides.x * inSides.y * inSides.z;`,
};
const CLIP_FIRST = { ...CLIP, start: DISCARD };

/** Lighting needs its derivatives first, while a pass that only wants depth may never reach the shader's end. */
export const clipChunk = (depthOnly: boolean): ShaderChunk => (depthOnly ? CLIP_FIRST : CLIP_LAST);

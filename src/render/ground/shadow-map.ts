import { isFlat } from '../../geometry/geometry.js';
import type { Gpu, Resource } from '../../gl/gpu.js';
import { drawScreen, useScreenProgram } from '../../gl/screen.js';
import { BLEND_OVER, setState } from '../../gl/state.js';
import { Target, useTarget } from '../../gl/target.js';
import type { Box } from '../../math/bounds.js';
import { product, projectionOf, transformPoint, translation, type Matrix } from '../../math/matrices.js';
import type { Camera } from '../../scene/camera.js';
import type { Frame } from '../frame.js';
import { submit } from '../pass.js';
import { queueOf } from '../queue.js';
import type { ShaderChunk } from '../shader-chunk.js';
import { castsOnFloor } from './extent.js';
import type { Floor } from './floor.js';

// The scene is seen from under the floor. Each of four channels holds what comes within some height of it, and is
// blurred by a width of its own. So a shadow is sharp where a mesh touches, and softer and paler as it rises.
// Lengths are shares of the floor's `scale`.

const HEIGHTS = [0.04, 0.15, 0.45, 1.3];
/** Standard deviations. */
const BLURS = [0.015, 0.045, 0.085, 0.125];
/** How far a shadow spreads past its caster. */
export const SPREAD = 0.28;
/** A blur's taps to each side. They span `SPREAD`, which makes the size of a texel. */
const TAPS = 20;
/** The sides of a map are multiples of the first, so that few sizes come up as things move. */
const SIDE_STEP = 16;
const MAX_SIDE = 512;
/** The camera stands this far under the floor. */
const GAP = 0.01;

/** Where a map lies, along the floor's axes. */
export interface Patch {
  corner: number[];
  texel: number;
  /** In texels. */
  size: number[];
}

/** Texels keep their places on the floor, so that the shadow of what stands still does not shimmer beside what moves. */
export function patchFor({ scale }: Floor, box: Box): Patch {
  const border = SPREAD * scale;
  const spans = [0, 1].map((k) => box[k + 3] - box[k] + 2 * border);
  const finest = border / TAPS;
  const texel = finest * 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(...spans) / finest / (MAX_SIDE - 4))));
  return {
    corner: [...[0, 1].map((k) => (Math.floor((box[k] - border) / texel) - 1) * texel), box[2]],
    texel,
    size: spans.map((span) => Math.ceil((span / texel + 3) / SIDE_STEP) * SIDE_STEP),
  };
}

/** From lengths along the floor's axes, measured from a patch's corner, to the world. */
export const patchToWorld = ({ axes }: Floor, { corner }: Patch): Matrix =>
  product([...axes.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1], translation(corner));

function cameraUnder(floor: Floor, patch: Patch, far: number): Camera {
  const [across, along, up] = floor.axes;
  const toWorld = patchToWorld(floor, patch);
  const [eye, target] = [-GAP * floor.scale, 0].map((height) => transformPoint(toWorld, [0, 0, height]));
  const turn = [...[0, 1, 2].flatMap((k) => [across[k], along[k], -up[k], 0]), 0, 0, 0, 1];
  const view = product(turn, translation(eye.map((part) => -part)));
  const [width, height] = patch.size.map((side) => side * patch.texel);
  const projection = projectionOf([0, width, 0, height], 0, far, false);
  return {
    eye,
    target,
    up: along,
    view,
    projection,
    viewProjection: product(projection, view),
    near: 0,
    far,
  };
}

/** A mat that lies in the floor takes the shadow, and casts none. A cap is flat too, but is the foot of a solid. */
const nearness = (depths: number[], gap: number): ShaderChunk => ({
  standalone: true,
  fragmentHead: 'uniform vec4 glsDepths;uniform float glsMat;',
  output: /* glsl */ `
    if (gl_FragCoord.z < glsMat) discard;
    pixel = pixel.a * (1. - smoothstep(vec4(0), glsDepths, vec4(gl_FragCoord.z)));`,
  bindDraw(program, _, { batch }) {
    program.set('glsDepths', depths);
    const [{ mesh }] = batch.ranges;
    const isMat = isFlat(batch.geometry) && !mesh.capOf;
    program.set('glsMat', [isMat ? gap * 1.1 : 0]);
  },
});

const BLUR = /* glsl */ `
  uniform sampler2D uPicture;
  uniform vec2 uStep;
  uniform vec4 uWeights[${TAPS + 1}];
  void main() {
    pixel = texture(uPicture, vUv) * uWeights[0];
    for (int k = 1; k <= ${TAPS}; k++) {
      vec2 away = uStep * float(k);
      pixel += (texture(uPicture, vUv - away) + texture(uPicture, vUv + away)) * uWeights[k];
    }
  }`;

/** Four weights for each tap: bell curves, lowered so that they end at nothing. */
function blurWeights(texel: number): number[] {
  const curves = BLURS.map((blur) => {
    const bell = (away: number): number => Math.exp(-((away / blur) ** 2) / 2);
    const curve = Array.from({ length: TAPS + 1 }, (_, k) => Math.max(0, bell(k * texel) - bell(SPREAD)));
    const sum = curve.reduce((total, weight) => total + 2 * weight, -curve[0]);
    return curve.map((weight) => weight / sum);
  });
  return curves[0].flatMap((_, k) => curves.map((curve) => curve[k]));
}

/** The shadow on one patch of the floor. All views of a scene share it. */
export class ShadowMap implements Resource {
  readonly blurred: Target;
  private state = '';

  constructor({ gl }: Gpu, [width, height]: number[]) {
    this.blurred = new Target(gl, width, height, { color: gl.RGBA8 });
  }

  /** Draws it, unless it holds this state of the scene already. */
  update(frame: Frame, floor: Floor, patch: Patch, state: string): void {
    if (state === this.state) return;
    const { gpu } = frame;
    const { width, height } = this.blurred;
    const color = gpu.gl.RGBA8;
    // At twice the size, so that the first blur's taps each average four texels.
    const sharp = useTarget(gpu, 'floor', 2 * width, 2 * height, { color, depth: 'buffer' });
    const half = useTarget(gpu, 'floor', width, height, { color });
    drawCasters(frame, floor, patch, sharp);
    const program = useScreenProgram(gpu, BLUR);
    program.set('uWeights', blurWeights(patch.texel / floor.scale));
    for (const [from, to, step] of [
      [sharp, half, [1 / width, 0]],
      [half, this.blurred, [0, 1 / height]],
    ] as const) {
      to.bind();
      program.setTexture('uPicture', from.color);
      program.set('uStep', step);
      drawScreen(gpu);
    }
    this.state = gpu.awaited.size ? '' : state;
  }

  dispose(): void {
    this.blurred.dispose();
  }
}

function drawCasters(frame: Frame, floor: Floor, patch: Patch, target: Target): void {
  const { gpu } = frame;
  const { gl } = gpu;
  const depths = HEIGHTS.map((height) => (GAP + height) * floor.scale);
  // What flies highest still has a faint shadow.
  const far = (depths[3] = Math.max(depths[3], floor.height * 1.4));
  target.bind();
  setState(gpu, { depthWrite: true });
  gl.clearColor(0, 0, 0, 0);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  const pass: Frame = {
    ...frame,
    camera: cameraUnder(floor, patch, far),
    width: target.width,
    height: target.height,
    lights: [],
    depthOnly: true,
    unlayered: true,
    chunks: [
      nearness(
        depths.map((depth) => depth / far),
        (GAP * floor.scale) / far,
      ),
    ],
    filter: castsOnFloor,
  };
  const { opaque, transparent, inTagOrder } = queueOf(pass);
  const seeThrough = [...transparent, ...inTagOrder].map((draw) => ({ ...draw, blend: BLEND_OVER }));
  // A sheet that shows only its top has a shadow too.
  submit(
    pass,
    [...opaque, ...seeThrough].map((draw) => ({ ...draw, side: 'both' })),
  );
}

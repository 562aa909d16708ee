import { multiply, translate } from 'gl-matrix/esm/mat4.js';
import type { Program } from '../../gl/program.js';
import type { Light } from '../../scene/lights.js';
import { scalar } from '../../scene/read.js';
import type { Frame } from '../frame.js';
import type { ChunkCode } from '../shader-chunk.js';
import type { ShadowedLight, ShadowMap } from './layout.js';

/**
 * How many texels a receiver is lifted along its normal, so that it does not shade itself. It moves as far toward the
 * light, since an antialiased pixel in a corner may have its centre behind the other wall.
 */
const LIFT = 1.25;

const CLIP_TO_MAP = [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0.5, 0.5, 0.5, 1];

// A place is x, y, layer and depth. An `area` is the layer, the lift at distance 1, and the map's filled part.
const FUNCTIONS = /* glsl */ `
  uniform highp sampler2DArrayShadow uShadows;
  uniform vec2 uShadowSize;

  vec4 placeIn(mat4 toMap, vec4 area, vec3 outward) {
    vec4 at = toMap * vec4(vPosition, 1);
    at += toMap * vec4(outward * (at.w * area.y), 0);
    return vec4(at.xyz / max(at.w, 1e-20), area.x).xywz;
  }

  // The first column is where the lamp is. The second scales x and y, and turns distance into depth.
  vec4 placeInCube(mat4 cube, vec4 area, vec3 outward) {
    vec3 way = vPosition - cube[0].xyz, size = abs(way);
    way += outward * (area.y * max(size.x, max(size.y, size.z)));
    size = abs(way);
    vec4 at = size.x > max(size.y, size.z) ? vec4(way.yzx, 0) : size.y > size.z ? vec4(way.zxy, 2) : vec4(way, 4);
    float near = 1. / abs(at.z);
    return vec4(vec2(-at.x / at.z, at.y * near) * cube[1].xy + .5, area.x + at.w + step(0., at.z), cube[1].z + cube[1].w * near);
  }

  bool covers(vec4 area, vec4 place) { return all(lessThan(abs(place.xy - .5), area.zw)); }

  float tap(float x, float y, vec4 place) { return texture(uShadows, vec4(x, y, place.zw)); }

  // A 1 2 1 filter in both directions over bilinear samples covers 4 × 4 texels, and folds into four samples.
  float lightAt(vec4 place) {
    place.w = min(place.w, 1.);
    vec2 cell = floor(place.xy * uShadowSize.x + .5), f = place.xy * uShadowSize.x + .5 - cell;
    vec2 before = 3. - 2. * f, after = 1. + 2. * f;
    vec2 a = (cell - 1.5 + (2. - f) / before) * uShadowSize.y, b = (cell + .5 + f / after) * uShadowSize.y;
    return (before.y * (before.x * tap(a.x, a.y, place) + after.x * tap(b.x, a.y, place)) +
      after.y * (before.x * tap(a.x, b.y, place) + after.x * tap(b.x, b.y, place))) / 16.;
  }`;

/**
 * Where a surface is lit past white, its shadow would be cut off to white too. This holds the shadow to the share of
 * white that it has of the full light. It changes nothing below white, and lets go where nothing is `lost`.
 */
const CONTRAST = /* glsl */ `
  uniform float uWhite;
  vec3 keepContrast(vec3 color, vec3 lost) {
    vec3 share = lost / max(color + lost, 1e-6);
    return min(color, uWhite * (1. - share) / clamp(share * 50., 1e-6, 1.));
  }`;

/**
 * Each light has two slots in the uniform arrays: for its maps, and for its close-up. A zoom adds and drops
 * the close-up, so the code is the same without one, and only its area is empty.
 */
function dimming({ maps }: ShadowedLight, slot: number): string {
  const place = (kind: string, k: number): string =>
    `place${kind}(uToShadow[${k}],uShadowAreas[${k}],outward+l)`;
  const whole = `place=${place(maps[1] ? 'InCube' : 'In', slot)};inside=${maps[1] ? 'true' : `covers(uShadowAreas[${slot}],place)`};`;
  return /* glsl */ `
    if (max(dot(n, l), dot(outward, l)) > 0.) {
      vec4 place;
      bool inside = uShadowAreas[${slot + 1}].z > 0.;
      if (inside) {
        place = ${place('In', slot + 1)};
        inside = covers(uShadowAreas[${slot + 1}], place);
      }
      if (!inside) { ${whole} }
      if (inside) {
        float passed = lightAt(place);
        blocked += radiance * (max(dot(n, l), 0.) * (1. - passed));
        radiance *= passed;
      }
    }`;
}

/** The code that dims each light where a surface lies in its shadow. */
export function receiverCode(shadowed: ShadowedLight[], lights: Light[]): ChunkCode {
  const slots = 2 * shadowed.length;
  return {
    fragmentHead: `uniform mat4 uToShadow[${slots}];uniform vec4 uShadowAreas[${slots}];${FUNCTIONS}${CONTRAST}`,
    surface: 'vec3 blocked=vec3(0);',
    light: lights.map((light) => {
      const k = shadowed.findIndex(({ coverage }) => coverage.light === light);
      return k < 0 ? '' : dimming(shadowed[k], 2 * k);
    }),
  };
}

export function bindLayout(program: Program, lights: ShadowedLight[], size: number, frame: Frame): void {
  const { eye } = frame.camera;
  const toMap = ({ camera }: ShadowMap): number[] =>
    multiply([], CLIP_TO_MAP, translate([], camera.viewProjection, eye)) as number[];
  const toCube = ({ camera: { eye: lamp, projection: p } }: ShadowMap): number[] => [
    ...lamp.map((part, k) => part - eye[k]),
    ...[0, p[0] / (frame.scene.leftHanded ? -2 : 2), p[5] / 2, (1 - p[10]) / 2, p[14] / 2],
    ...new Array(8).fill(0),
  ];
  const area = ({ layer, texel, filled }: ShadowMap): number[] => [layer, texel * LIFT, ...filled];
  program.set(
    'uToShadow',
    lights.flatMap(({ maps, closeUp }) => [
      ...(maps[1] ? toCube : toMap)(maps[0]),
      ...toMap(closeUp ?? maps[0]),
    ]),
  );
  program.set(
    'uShadowAreas',
    lights.flatMap(({ maps, closeUp }) => [...area(maps[0]), ...(closeUp ? area(closeUp) : [0, 0, 0, 0])]),
  );
  program.set('uWhite', [1 / Math.max(scalar(frame.scene.root!, 'exposure'), 1e-6)]);
  program.set('uShadowSize', [size, 1 / size]);
}

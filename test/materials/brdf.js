// The BRDF of glTF and its extensions, written from the specifications. A material has glTF's names, without nesting.
import { dot, unit } from '../core/maths.js';

const { PI, sqrt, cos, sin, max, min, hypot } = Math;

const DEFAULTS = {
  baseColorFactor: [1, 1, 1],
  metallicFactor: 1,
  roughnessFactor: 1,
  ior: 1.5,
  specularFactor: 1,
  specularColorFactor: [1, 1, 1],
};

const RGB = [0, 1, 2];
const mix = (a, b, share) => a + (b - a) * share;
const schlick = (f0, cosine) => f0 + (1 - f0) * (1 - cosine) ** 5;
const reflectance = (a, b) => ((a - b) / (a + b)) ** 2;
const cross = (a, b) => RGB.map((k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
const halfway = (v, l) => unit(l.map((part, k) => part + v[k]));

/** Directions are in the surface's frame from here on: tangent, bitangent, normal. */
export function frameOf(n, tangent = [1, 0, 0]) {
  const b = unit(cross(n, tangent));
  return [cross(b, n), b, n];
}

/** D times V, with a roughness along each axis. */
function facets(at, ab, v, l) {
  const h = halfway(v, l);
  const distribution = 1 / (PI * at * ab * ((h[0] / at) ** 2 + (h[1] / ab) ** 2 + h[2] ** 2) ** 2);
  const stretched = ([x, y, z]) => hypot(at * x, ab * y, z);
  return (distribution * 0.5) / (l[2] * stretched(v) + v[2] * stretched(l));
}

const SAMPLES = 6000;
const HEMISPHERE = Array.from({ length: SAMPLES }, (_, k) => {
  const z = (k + 0.5) / SAMPLES;
  const turn = k * PI * (3 - sqrt(5));
  return [sqrt(1 - z * z) * cos(turn), sqrt(1 - z * z) * sin(turn), z];
});

/** The integral of some numbers times the cosine, over all directions above the surface. */
export function integrate(numbersAt) {
  const sum = [];
  for (const l of HEMISPHERE)
    numbersAt(l).forEach((part, k) => (sum[k] = (sum[k] ?? 0) + (part * l[2] * 2 * PI) / SAMPLES));
  return sum;
}

/** The Fresnel terms of the dielectric and then of the metal: six numbers. */
function fresnelsOf({ ior, specularColorFactor, specularFactor, baseColorFactor }) {
  const f0 = specularColorFactor.map((part) => min(reflectance(ior, 1) * part, 1));
  return (vh) => [
    ...f0.map((part) => specularFactor * schlick(part, vh)),
    ...RGB.map((k) => schlick(baseColorFactor[k], vh)),
  ];
}

/** The BRDF for one view, as a function of the light's direction. */
export function brdfOf(given, v) {
  const material = { ...DEFAULTS, ...given };
  const { baseColorFactor: base, metallicFactor: metal, roughnessFactor } = material;
  const alpha = roughnessFactor ** 2;
  const fresnels = fresnelsOf(material);
  const fresnelsAt = (l) => fresnels(dot(v, halfway(v, l)));
  // What one bounce loses meets other facets, again and again.
  const [albedo, ...reflected] = integrate((l) =>
    [1, ...fresnelsAt(l)].map((part) => part * facets(alpha, alpha, v, l)),
  );
  const gains = reflected.map((part) => 1 / (1 - ((1 - min(albedo, 1)) * part) / albedo));
  return (l) => {
    const f = fresnelsAt(l);
    const lobe = facets(alpha, alpha, v, l);
    const entering = 1 - max(f[0], f[1], f[2]);
    return RGB.map((k) =>
      mix((entering * base[k]) / PI + f[k] * gains[k] * lobe, f[k + 3] * gains[k + 3] * lobe, metal),
    );
  };
}

const FACING = [0, 0, 1];
const into = (frame, way) => frame.map((axis) => dot(axis, way));

/** What a surface that is seen from +z reflects of a light of intensity 1, which is an irradiance of π. */
export function underLamp(material, toLamp, frame = frameOf(FACING)) {
  const l = into(frame, unit(toLamp));
  return l[2] > 0 ? brdfOf(material, into(frame, FACING))(l).map((part) => part * PI * l[2]) : [0, 0, 0];
}

/** The same for light from all around, given as a colour for each direction of the world. */
export function underRoom(material, room, frame) {
  const brdf = brdfOf(material, into(frame, FACING));
  return integrate((l) => {
    const light = room(
      RGB.map((k) =>
        dot(
          l,
          frame.map((axis) => axis[k]),
        ),
      ),
    );
    return brdf(l).map((part, k) => part * light[k]);
  });
}

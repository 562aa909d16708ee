// The BRDF of glTF and its extensions, written from the specifications. A material has glTF's names, without nesting.
import { dot, unit } from '../core/maths.js';

const { PI, sqrt, exp, cos, sin, max, min, hypot } = Math;

const DEFAULTS = {
  baseColorFactor: [1, 1, 1],
  metallicFactor: 1,
  roughnessFactor: 1,
  ior: 1.5,
  specularFactor: 1,
  specularColorFactor: [1, 1, 1],
  clearcoatFactor: 0,
  clearcoatRoughnessFactor: 0,
  sheenColorFactor: [0, 0, 0],
  iridescenceFactor: 0,
  iridescenceIor: 1.3,
  iridescenceThicknessMaximum: 400,
  anisotropyStrength: 0,
  anisotropyRotation: 0,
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

const FACING = [0, 0, 1];
export const into = (frame, way) => frame.map((axis) => dot(axis, way));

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

/** The eye's response to interference over a path in nanometres. */
function sensitivity(path, shifts) {
  const phase = 2 * PI * path * 1e-9;
  const gaussian = (height, middle, variance, shift) =>
    (height * sqrt(2 * PI * variance) * cos(middle * phase + shift) * exp(-variance * phase ** 2)) /
    1.0685e-7;
  const xyz = [
    gaussian(5.4856e-13, 1.681e6, 4.3278e9, shifts[0]) + gaussian(9.747e-14, 2.2399e6, 4.5282e9, shifts[0]),
    gaussian(4.4201e-13, 1.7953e6, 9.3046e9, shifts[1]),
    gaussian(5.2481e-13, 2.2084e6, 6.6121e9, shifts[2]),
  ];
  return [
    [3.2404542, -1.5371385, -0.4985314],
    [-0.969266, 1.8760108, 0.041556],
    [0.0556434, -0.2040259, 1.0572252],
  ].map((row) => dot(row, xyz));
}

function thinFilm(f0, { iridescenceIor: ior, iridescenceThicknessMaximum: thickness }, cos1) {
  const cos2 = sqrt(1 - (1 - cos1 ** 2) / ior ** 2);
  const r12 = schlick(reflectance(ior, 1), cos1);
  const baseIors = f0.map((part) => (1 + sqrt(part + 1e-4)) / (1 - sqrt(part + 1e-4)));
  const shifts = baseIors.map((baseIor) => (baseIor < ior ? 2 * PI : PI));
  const orders = [1, 2].map((m) =>
    sensitivity(
      m * 2 * ior * thickness * cos2,
      shifts.map((shift) => m * shift),
    ),
  );
  return baseIors.map((baseIor, k) => {
    const r23 = schlick(reflectance(baseIor, ior), cos2);
    const rs = ((1 - r12) ** 2 * r23) / (1 - r12 * r23);
    const waves = orders.map((order, m) => (rs - (1 - r12)) * sqrt(r12 * r23) ** (m + 1) * 2 * order[k]);
    return min(max(r12 + rs + waves[0] + waves[1], 0), 1);
  });
}

/** The Fresnel terms of the dielectric and then of the metal: six numbers. */
function fresnelsOf(material, nv) {
  const { ior, specularColorFactor, specularFactor, baseColorFactor, iridescenceFactor } = material;
  const f0 = specularColorFactor.map((part) => min(reflectance(ior, 1) * part, 1));
  const films = [f0.map((part) => part * specularFactor), baseColorFactor.slice(0, 3)].flatMap((below) =>
    thinFilm(below, material, nv),
  );
  return (vh) =>
    [
      ...f0.map((part) => specularFactor * schlick(part, vh)),
      ...RGB.map((k) => schlick(baseColorFactor[k], vh)),
    ].map((plain, k) => (iridescenceFactor ? mix(plain, films[k], iridescenceFactor) : plain));
}

function metalAndDielectric(material, v) {
  const {
    baseColorFactor: base,
    metallicFactor: metal,
    anisotropyStrength,
    anisotropyRotation: turn,
  } = material;
  const alpha = material.roughnessFactor ** 2;
  const fresnels = fresnelsOf(material, v[2]);
  const fresnelsAt = (l) => fresnels(dot(v, halfway(v, l)));
  const turned = ([x, y, z]) => [x * cos(turn) + y * sin(turn), y * cos(turn) - x * sin(turn), z];
  // What one bounce loses meets other facets, again and again.
  const [albedo, ...reflected] = integrate((l) =>
    [1, ...fresnelsAt(l)].map((part) => part * facets(alpha, alpha, v, l)),
  );
  const gains = reflected.map((part) => 1 / (1 - ((1 - min(albedo, 1)) * part) / albedo));
  return (l) => {
    const f = fresnelsAt(l);
    const lobe = facets(mix(alpha, 1, anisotropyStrength ** 2), alpha, turned(v), turned(l));
    const entering = 1 - max(f[0], f[1], f[2]);
    return RGB.map((k) =>
      mix((entering * base[k]) / PI + f[k] * gains[k] * lobe, f[k + 3] * gains[k + 3] * lobe, metal),
    );
  };
}

/** Conty and Kulla's D times V. */
function fibres(alpha, v, l) {
  const blend = (rough, smooth) => mix(rough, smooth, (1 - alpha) ** 2);
  const curve = (x) =>
    blend(21.5473, 25.3245) / (1 + blend(3.82987, 3.32435) * x ** blend(0.19823, 0.16801)) +
    blend(-1.9776, -1.27393) * x +
    blend(-4.32054, -4.85967);
  const lambda = (x) => exp(x < 0.5 ? curve(x) : 2 * curve(0.5) - curve(max(1 - x, 0)));
  const distribution = ((2 + 1 / alpha) * max(1 - halfway(v, l)[2] ** 2, 0) ** (0.5 / alpha)) / (2 * PI);
  return distribution / ((1 + lambda(v[2]) + lambda(l[2])) * 4 * v[2] * l[2]);
}

function withSheen(below, { sheenColorFactor: color, sheenRoughnessFactor: roughness }, v) {
  if (!max(...color)) return below;
  const [albedo] = integrate((l) => [fibres(roughness ** 2, v, l)]);
  return (l) =>
    below(l).map((part, k) => part * (1 - max(...color) * albedo) + color[k] * fibres(roughness ** 2, v, l));
}

/** `clearcoatNormal` is the coat's normal in the frame of what it covers. */
function withCoat(below, { clearcoatFactor, clearcoatRoughnessFactor, clearcoatNormal = FACING }, v) {
  if (!clearcoatFactor) return below;
  const alpha = clearcoatRoughnessFactor ** 2;
  const frame = frameOf(clearcoatNormal);
  const view = into(frame, v);
  return (l) => {
    const light = into(frame, l);
    const coat = (facets(alpha, alpha, view, light) * max(light[2], 0)) / l[2];
    return below(l).map((part) => mix(part, coat, clearcoatFactor * schlick(0.04, view[2])));
  };
}

/** The BRDF for one view, as a function of the light's direction. */
function brdfOf(given, v) {
  const material = { ...DEFAULTS, ...given };
  return withCoat(withSheen(metalAndDielectric(material, v), material, v), material, v);
}

/** What a surface that is seen from +z reflects of a light of intensity 1, which is an irradiance of π. */
export function underLamp(material, toLamp, frame = frameOf(FACING)) {
  const l = into(frame, unit(toLamp));
  return l[2] > 0 ? brdfOf(material, into(frame, FACING))(l).map((part) => part * PI * l[2]) : [0, 0, 0];
}

/** The same for light from all around, given as a colour for each direction of the world. */
export function underRoom(material, room, frame, toEye = FACING) {
  const v = into(frame, toEye);
  const roomAt = (l) =>
    room(
      RGB.map((k) =>
        dot(
          l,
          frame.map((axis) => axis[k]),
        ),
      ),
    );
  // A smooth coat is a mirror, which no grid of samples can find.
  const { clearcoatFactor = 0, clearcoatRoughnessFactor } = material;
  const mirror = clearcoatRoughnessFactor ? 0 : clearcoatFactor * schlick(0.04, v[2]);
  const brdf = brdfOf(mirror ? { ...material, clearcoatFactor: 0 } : material, v);
  const mirrored = roomAt([-v[0], -v[1], v[2]]);
  return integrate((l) => {
    const light = roomAt(l);
    return brdf(l).map((part, k) => part * light[k]);
  }).map((part, k) => mix(part, mirrored[k], mirror));
}

// An armillary sphere, half a metre high, with three finishes, two clips and two cameras.
import { NodeIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRMaterialsVariants,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import { mat4, quat, vec2, vec3 } from 'gl-matrix';
import { MeshoptEncoder } from 'meshoptimizer';
import { newModel, range } from './parts.js';

const { PI, cos, round, sin } = Math;
const DEGREE = PI / 180;
const LATITUDE = 52;
const OBLIQUITY = 23.4;
const CENTRE = [0, 0.3, 0];
/** The radius of the rings that turn. */
const SKY = 0.138;
/** Where a profile turns by more than this, its edge is sharp. */
const CREASE = cos(50 * DEGREE);

const { gltf, accessor, paint, pivot, addChannel } = newModel();
const variants = gltf.createExtension(KHRMaterialsVariants);
const instancing = gltf.createExtension(EXTMeshGPUInstancing);
gltf.createExtension(KHRMeshQuantization).setRequired(true);
gltf.createExtension(EXTMeshoptCompression).setRequired(true);

const FINISHES = {
  Brass: {
    frame: paint(0xe0b262, 1, 0.3),
    rings: paint(0xf2cd85, 1, 0.22),
    band: paint(0x173a75, 0, 0.25),
    foot: paint(0x4d2614, 0, 0.3),
  },
  Silver: {
    frame: paint(0xc3c8d0, 1, 0.3),
    rings: paint(0xe6e8ec, 1, 0.18),
    band: paint(0x8f1d2a, 0, 0.25),
    foot: paint(0x17181c, 0, 0.25),
  },
  Verdigris: {
    frame: paint(0x55a08e, 0.2, 0.65),
    rings: paint(0xdb8f62, 1, 0.35),
    band: paint(0x1d4a44, 0, 0.5),
    foot: paint(0xb8ad9a, 0, 0.85),
  },
};
const finishes = Object.entries(FINISHES).map(([name, paints]) => [variants.createVariant(name), paints]);
const ink = paint(0x2a1d10, 0, 0.6);
const sea = paint(0x2f7fb5, 0, 0.2);
const sunshine = paint(0xffb62e, 0.3, 0.3).setEmissiveFactor([0.6, 0.25, 0.02]);

/** Turns a profile of [radius, y] round y. The outside lies to the right of its way. */
function lathe(profile, columns, sweep = 2 * PI) {
  const normals = profile
    .slice(1)
    .map(([r, y], i) => vec2.normalize([], [y - profile[i][1], profile[i][0] - r]));
  const rows = profile.flatMap((point, i) => {
    const [before = normals[i], after = before] = [normals[i - 1], normals[i]];
    return vec2.dot(before, after) > CREASE
      ? [{ point, normal: vec2.normalize([], vec2.add([], before, after)) }]
      : [before, after].map((normal) => ({ point, normal }));
  });
  const around = (pick, one) =>
    rows.flatMap((row) =>
      range(columns + 1).map((i) => {
        const [[r, y], angle] = [row[pick], (sweep * i) / columns];
        return [r * sin(angle), y, r * cos(angle)].map((part) => round(part * one));
      }),
    );
  const corners = range(rows.length - 1)
    .filter((row) => rows[row].point !== rows[row + 1].point)
    .flatMap((row) => range(columns).map((i) => row * (columns + 1) + i))
    .flatMap((a) => [a, a + 1, a + columns + 2, a, a + columns + 2, a + columns + 1]);
  return gltf
    .createPrimitive()
    .setIndices(accessor('SCALAR', corners, Uint16Array))
    .setAttribute('POSITION', accessor('VEC3', around('point', 32767), Int16Array).setNormalized(true))
    .setAttribute('NORMAL', accessor('VEC3', around('normal', 127), Int8Array).setNormalized(true));
}

/** A ring of rectangular section. */
const ring = (inner, outer, height, columns = 72, sweep) =>
  lathe(
    [inner, outer, outer, inner, inner].map((r, i) => [r, i === 2 || i === 3 ? height / 2 : -height / 2]),
    columns,
    sweep,
  );
const arc = (r, y, radius, from, to, steps) =>
  range(steps + 1).map((i) => {
    const angle = (from + ((to - from) * i) / steps) * DEGREE;
    return [r + radius * cos(angle), y + radius * sin(angle)];
  });

const ball = lathe(arc(0, 0, 1, -90, 90, 14), 28);
const hoop = ring(0.955, 1, 0.035);
const rod = lathe(
  [
    [0, -1],
    [1, -1],
    [1, 1],
    [0, 1],
  ],
  10,
);

const turn = (x, y, z) => quat.fromEuler([], x, y, z);
const UPRIGHT = turn(90, 0, 0);

/** `look` is a material, or the name of one that each finish has. */
function part(parent, shape, look, { at = [0, 0, 0], rotation = turn(0, 0, 0), size = 1 } = {}) {
  const primitive = shape.clone().setMaterial(FINISHES.Brass[look] ?? look);
  if (typeof look === 'string') {
    const list = variants.createMappingList();
    for (const [variant, paints] of finishes)
      list.addMapping(variants.createMapping().setMaterial(paints[look]).addVariant(variant));
    primitive.setExtension(variants.extensionName, list);
  }
  return pivot(parent, '', at)
    .setMesh(gltf.createMesh().addPrimitive(primitive))
    .setRotation(rotation)
    .setScale(size.length ? size : [size, size, size]);
}

/** Sets copies of a part in a circle round y. `sizeOf(i)` has z toward the outside. */
function circle(node, count, radius, sizeOf) {
  const angles = range(count).map((i) => (360 * i) / count);
  const places = angles.map((angle) => [radius * sin(angle * DEGREE), 0, radius * cos(angle * DEGREE)]);
  const copies = instancing
    .createInstancedMesh()
    .setAttribute('TRANSLATION', accessor('VEC3', places))
    .setAttribute(
      'ROTATION',
      accessor(
        'VEC4',
        angles.map((angle) => turn(0, angle, 0)),
      ),
    )
    .setAttribute('SCALE', accessor('VEC3', range(count).map(sizeOf)));
  node.setExtension(instancing.extensionName, copies);
}

const scene = gltf.createScene('Armillary sphere');
const plinth = [
  [0, 0],
  [0.115, 0],
  ...arc(0.107, 0.012, 0.008, 0, 90, 4),
  ...arc(0.1, 0.036, 0.016, -90, -180, 5),
  [0, 0.036],
];
part(scene, lathe(plinth, 56), 'foot');
const stem = [
  ...arc(0.058, 0.036, 0.006, 0, 90, 3),
  ...arc(0.045, 0.074, 0.032, -90, -180, 6),
  ...arc(0.009, 0.089, 0.014, -65, 80, 6),
  ...arc(0.026, 0.106, 0.016, 180, 90, 4),
  [0.026, 0.127],
  [0, 0.127],
];
part(scene, lathe(stem, 32), 'frame');

const frame = pivot(scene, 'Frame', CENTRE);
const cradle = ring(0.169, 0.177, 0.012, 36, PI);
for (const angle of [45, -45])
  part(frame, cradle, 'frame', { rotation: quat.multiply([], turn(0, angle, 0), turn(0, 0, -90)) });
part(frame, ring(0.165, 0.2, 0.006), 'frame');
circle(part(frame, rod, ink), 72, 0.188, (i) => [0.0007, 0.0032, i % 6 ? 0.005 : 0.01]);
const meridian = part(frame, ring(0.147, 0.166, 0.006), 'frame', { rotation: UPRIGHT });
circle(part(meridian, rod, ink), 72, 0.1575, (i) => [0.0006, 0.0032, i % 6 ? 0.0035 : 0.007]);

const axis = pivot(frame, 'Axis', [0, 0, 0]).setRotation(turn(0, 0, 90 - LATITUDE));
part(axis, rod, 'rings', { size: [0.0025, 0.165, 0.0025] });
part(axis, lathe([[0.007, 0.165], ...arc(0, 0.178, 0.009, -60, 60, 6), [0, 0.215]], 16), 'rings');
part(axis, ball, sea, { size: 0.036 });
part(axis, hoop, 'rings', { size: 0.037 });

const sky = pivot(axis, 'Sky', [0, 0, 0]);
for (const angle of [0, 90]) part(sky, hoop, 'rings', { rotation: turn(90, angle, 0), size: SKY });
for (const latitude of [0, OBLIQUITY, -OBLIQUITY, 90 - OBLIQUITY, OBLIQUITY - 90]) {
  const radius = SKY * cos(latitude * DEGREE);
  part(sky, hoop, 'rings', { at: [0, SKY * sin(latitude * DEGREE), 0], size: [radius, 0.12, radius] });
}
const ecliptic = pivot(sky, 'Ecliptic', [0, 0, 0]).setRotation(turn(-OBLIQUITY, 0, 0));
part(ecliptic, ring(SKY, SKY + 0.002, 0.028), 'band');
for (const y of [-0.014, 0.014])
  part(ecliptic, hoop, 'rings', { at: [0, y, 0], size: [0.1415, 0.06, 0.1415] });
circle(part(ecliptic, ball, 'rings'), 12, SKY + 0.002, () => [0.005, 0.005, 0.002]);
const sun = pivot(ecliptic, 'Sun', [0, 0, 0]);
part(sun, rod, 'rings', { at: [0, 0, 0.085], rotation: UPRIGHT, size: [0.0012, 0.052, 0.0012] });
part(sun, ball, sunshine, { at: [0, 0, 0.1], size: 0.016 });

const SECONDS = 96;
for (const [name, node, turns] of [
  ['Day', sky, -4],
  ['Year', sun, 1],
]) {
  const quarters = 4 * Math.abs(turns);
  const keys = range(quarters + 1).map((key) => key / quarters);
  const times = accessor(
    'SCALAR',
    keys.map((key) => SECONDS * key),
  );
  const rotations = accessor(
    'VEC4',
    keys.map((key) => turn(0, 360 * turns * key, 0)),
  );
  addChannel(gltf.createAnimation(name), node, 'rotation', times, rotations);
}

for (const [name, eye, degrees] of [
  ['Side', [0, 0.3, 1.3], 28],
  ['Earth', [0.1, 0.42, 0.34], 35],
]) {
  const aim = mat4.targetTo([], eye, vec3.add([], CENTRE, [0, name === 'Side' ? -0.05 : 0, 0]), [0, 1, 0]);
  pivot(scene, name, eye)
    .setRotation(mat4.getRotation([], aim))
    .setCamera(
      gltf
        .createCamera(name)
        .setYFov(degrees * DEGREE)
        .setZNear(0.01)
        .setZFar(10),
    );
}

await MeshoptEncoder.ready;
export const armillary = await new NodeIO()
  .registerExtensions([
    EXTMeshGPUInstancing,
    EXTMeshoptCompression,
    KHRMaterialsVariants,
    KHRMeshQuantization,
  ])
  .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
  .writeBinary(gltf);

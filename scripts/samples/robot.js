// The viewer's sample: a robot with skinned arms, morphing eyes and three clips.
import { NodeIO } from '@gltf-transform/core';
import { mat4, quat, vec3 } from 'gl-matrix';
import { newModel, range } from './parts.js';

const { PI, abs, cos, exp, floor, max, min, sign, sin } = Math;
const ARM_JOINTS = 5;
const ARM_LENGTH = 0.62;
const BONE = ARM_LENGTH / (ARM_JOINTS - 1);

const { gltf, accessor, paint, pivot, addChannel } = newModel();
const shell = paint(0xf1ece2, 0, 0.35);
const orange = paint(0xf0682c, 0, 0.3);
const screen = paint(0x10161f, 0, 0.12);
const steel = paint(0xb9c0ca, 1, 0.28);
const brass = paint(0xe9b95c, 1, 0.25);
const glow = paint(0x08252b, 0, 0.5).setEmissiveFactor([0.15, 0.85, 1]);

/** The attributes of a surface; `at(angle round y, 0 to 1 from the bottom)` gives them for one vertex. */
function surface(columns, rows, at) {
  const vertices = range(rows + 1).flatMap((row) =>
    range(columns).map((i) => at((2 * PI * i) / columns, row / rows)),
  );
  const corners = range(rows * columns).flatMap((a) => {
    const b = a - (a % columns) + ((a + 1) % columns);
    return [a, b, b + columns, a, b + columns, a + columns];
  });
  const primitive = gltf.createPrimitive().setIndices(accessor('SCALAR', corners, Uint16Array));
  for (const [name, { length }] of Object.entries(vertices[0])) {
    const values = vertices.map((vertex) => vertex[name]);
    primitive.setAttribute(
      name,
      accessor(`VEC${length}`, values, name === 'JOINTS_0' ? Uint8Array : Float32Array),
    );
  }
  return primitive;
}

/** A sphere at roundness 1, and closer to a cube below that. */
const rounded = (roundness, columns, rows) =>
  surface(columns, rows, (angle, v) => {
    const point = (power) => {
      const bend = (x) => sign(x) * abs(x) ** power;
      const ring = bend(sin(PI * v));
      return [ring * bend(sin(angle)), bend(-cos(PI * v)), ring * bend(cos(angle))];
    };
    return { POSITION: point(roundness), NORMAL: vec3.normalize([], point(2 - roundness)) };
  });
const ball = rounded(1, 24, 14);
const block = rounded(0.45, 32, 20);

const hose = surface(12, 32, (angle, v) => {
  const ribs = 16 * PI * v;
  const radius = 0.048 + 0.007 * cos(ribs);
  const place = v * (ARM_JOINTS - 1);
  const joint = min(floor(place), ARM_JOINTS - 2);
  const weight = place - joint;
  return {
    POSITION: [radius * sin(angle), v * ARM_LENGTH, radius * cos(angle)],
    NORMAL: vec3.normalize([], [sin(angle), 0.55 * sin(ribs), cos(angle)]),
    JOINTS_0: [weight < 1 ? joint : 0, weight ? joint + 1 : 0, 0, 0],
    WEIGHTS_0: [1 - weight, weight, 0, 0],
  };
});

const scene = gltf.createScene('Robot');
const meshOf = (shape, material) => gltf.createMesh().addPrimitive(shape.clone().setMaterial(material));
const part = (parent, shape, material, position, size) =>
  pivot(parent, '', position)
    .setMesh(meshOf(shape, material))
    .setScale(size.length ? size : [size, size, size]);

const body = pivot(scene, 'Body', [0, 0.78, 0]);
part(body, block, orange, [0, 0, 0], [0.36, 0.34, 0.29]);
part(body, block, shell, [0, 0.02, 0.25], [0.22, 0.17, 0.06]);
part(body, ball, brass, [0, 0.02, 0.3], [0.1, 0.1, 0.03]);
part(body, ball, glow, [0, 0.02, 0.315], [0.065, 0.065, 0.03]);
part(body, ball, steel, [0, 0.36, 0], [0.15, 0.1, 0.15]);
part(body, ball, steel, [0, -0.33, 0], [0.25, 0.16, 0.22]);
const jet = part(body, ball, glow, [0, -0.5, 0], [0.11, 0.14, 0.11]);

const head = pivot(body, 'Head', [0, 0.4, 0]);
part(head, block, shell, [0, 0.35, 0], [0.5, 0.35, 0.37]);
part(head, block, screen, [0, 0.35, 0.27], [0.39, 0.25, 0.125]);
const antenna = pivot(head, 'Antenna', [0, 0.68, 0]);
part(antenna, block, steel, [0, 0.1, 0], [0.014, 0.13, 0.014]);
part(antenna, ball, orange, [0, 0.26, 0], 0.06);

const eyes = [];
const arms = [1, -1].map((side) => {
  part(head, ball, brass, [side * 0.5, 0.35, 0], [0.07, 0.14, 0.14]);
  const eye = part(head, ball, glow, [side * 0.16, 0.36, 0.385], [0.06, 0.09, 0.02]);
  const points = range(ball.getAttribute('POSITION').getCount()).map((i) =>
    ball.getAttribute('POSITION').getElement(i, []),
  );
  const arch = points.map(([x, y]) => [0.35 * x, 0.3 - 0.75 * y - 0.65 * x * x, 0]);
  const [primitive] = eye.getMesh().setWeights([0]).listPrimitives();
  primitive.addTarget(gltf.createPrimitiveTarget('Smile').setAttribute('POSITION', accessor('VEC3', arch)));
  eyes.push(eye);

  part(body, ball, shell, [side * 0.37, 0.13, 0], 0.105);
  const joints = [pivot(body, 'Shoulder', [side * 0.39, 0.13, 0])];
  while (joints.length < ARM_JOINTS) joints.push(pivot(joints.at(-1), 'Arm', [0, BONE, 0]));
  part(joints.at(-1), ball, orange, [0, -0.01, 0], [0.085, 0.04, 0.085]);
  part(joints.at(-1), ball, shell, [0, 0.1, 0], [0.1, 0.12, 0.07]);
  part(joints.at(-1), ball, shell, [side * -0.095, 0.07, 0.01], 0.042);
  const unbind = joints.map((_, i) => mat4.fromTranslation([], [0, -i * BONE, 0]));
  const skin = gltf.createSkin().setInverseBindMatrices(accessor('MAT4', unbind));
  for (const joint of joints) skin.addJoint(joint);
  pivot(scene, 'Hose', [0, 0, 0]).setMesh(meshOf(hose, steel)).setSkin(skin);
  return { side, joints };
});

const turn = (x, y, z) => quat.fromEuler([], x, y, z);

/** What every clip moves, as [node, path, value], from a few numbers. `arm(side, joint)` is a bend in degrees. */
const pose = (phase, { lift, lean = 0, spin = 0, look = 0, tilt = 0, smile, arm }) => [
  [body, 'translation', [-lean / 70, 0.78 + lift, 0]],
  [body, 'rotation', turn(0, spin, lean)],
  [head, 'rotation', turn(-4, look, tilt)],
  [antenna, 'rotation', turn(0, 0, 12 * sin(2 * phase - 1))],
  [jet, 'scale', [0.11, 0.14 + 0.03 * cos(4 * phase), 0.11]],
  ...eyes.map((eye) => [eye, 'weights', [smile]]),
  ...arms.flatMap(({ side, joints }) =>
    joints.map((joint, i) => [joint, 'rotation', turn(0, 0, -side * arm(side, i))]),
  ),
];
const hanging = (phase, joint) => (joint ? 16 : 118) + 4 * sin(phase - joint / 2);

const CLIPS = {
  Wave: (phase) => ({
    lift: 0.04 * sin(phase),
    lean: -4,
    tilt: 6 * sin(phase) - 4,
    smile: min(1, max(0, 0.5 - 4 * cos(phase))),
    arm: (side, i) => (side > 0 ? hanging(phase, i) : (i ? -20 : 82) + (i ? 13 : 5) * sin(3 * phase - i / 2)),
  }),
  Dance: (phase) => ({
    lift: 0.08 * cos(4 * phase),
    lean: 11 * sin(2 * phase),
    spin: 30 * sin(phase),
    tilt: -12 * sin(2 * phase - 0.7),
    smile: 1,
    arm: (side, i) => (i ? 0 : 95) + side * 26 * sin(2 * phase - i),
  }),
  Idle: (phase) => ({
    lift: 0.04 * sin(phase),
    look: 25 * sin(phase),
    smile: exp(-30 * (phase - PI) ** 2),
    arm: (_, i) => hanging(phase, i),
  }),
};

const KEYS = range(49).map((i) => i / 48);
const times = accessor(
  'SCALAR',
  KEYS.map((key) => 3 * key),
);
for (const [name, figures] of Object.entries(CLIPS)) {
  const frames = KEYS.map((key) => pose(2 * PI * key, figures(2 * PI * key)));
  const clip = gltf.createAnimation(name);
  frames[0].forEach(([node, path, first], i) => {
    const values = frames.map((frame) => frame[i][2]);
    const output = accessor(first.length > 1 ? `VEC${first.length}` : 'SCALAR', values);
    addChannel(clip, node, path, times, output);
    if (name === 'Wave') node[`set${path[0].toUpperCase()}${path.slice(1)}`](first);
  });
}

export const robot = await new NodeIO().setVertexLayout('separate').writeBinary(gltf);

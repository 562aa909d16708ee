import { crc32, deflateSync } from 'node:zlib';
import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry, CylinderGeometry } from 'three';
import { ballsFile, GLASSES, MATERIALS } from './material-balls.js';
import { room, roomFile } from './room.js';

// The models that the cases load, made afresh so that no large file is kept.

/** A rippled square of about this many triangles. */
function terrain(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const positions = new Float32Array((side + 1) ** 2 * 3);
  const indices = new Uint32Array(side * side * 6);
  for (let row = 0, at = 0; row <= side; row++)
    for (let column = 0; column <= side; column++) {
      const [x, y] = [(column / side) * 2 - 1, (row / side) * 2 - 1];
      const corner = row * (side + 1) + column;
      positions.set([x, y, Math.sin(x * 9) * Math.cos(y * 7) * 0.1], corner * 3);
      if (row < side && column < side)
        indices.set(
          [corner, corner + 1, corner + side + 2, corner, corner + side + 2, corner + side + 1],
          6 * at++,
        );
    }
  return { positions, indices };
}

export const terrainVertices = (triangles) => Math.round(Math.sqrt(triangles / 2)) ** 2 * 6;

function lines(numbers, write) {
  const pieces = [];
  for (let start = 0; start < numbers.length; start += 30_000) {
    let text = '';
    for (let at = start; at < Math.min(numbers.length, start + 30_000); at += 3)
      text += `${write(numbers[at], numbers[at + 1], numbers[at + 2])}\n`;
    pieces.push(Buffer.from(text));
  }
  return Buffer.concat(pieces);
}

const decimals = (...parts) => parts.map((part) => part.toFixed(6)).join(' ');

function glb(attributes, indices, finish) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array, type) => document.createAccessor().setArray(array).setType(type).setBuffer(buffer);
  const material = document.createMaterial().setBaseColorFactor([0.27, 0.39, 0.58, 1]).setMetallicFactor(0);
  const primitive = document.createPrimitive().setIndices(accessor(indices, 'SCALAR')).setMaterial(material);
  for (const [name, array] of Object.entries(attributes))
    primitive.setAttribute(name, accessor(array, name.endsWith('_0') ? 'VEC4' : 'VEC3'));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node);
  finish?.({ document, accessor, node, scene });
  return new NodeIO().writeBinary(document);
}

const fromThree = ({ attributes }) => ({
  POSITION: attributes.position.array,
  NORMAL: attributes.normal.array,
});

const JOINTS = 16;

/** A tube that a chain of joints bends to and fro. */
function skinned() {
  const tube = new CylinderGeometry(0.12, 0.12, 1, 12, JOINTS - 1, true);
  const { count } = tube.attributes.position;
  const JOINTS_0 = new Uint8Array(count * 4).map((_, k) =>
    k % 4 ? 0 : Math.round((tube.attributes.position.getY(k / 4) + 0.5) * (JOINTS - 1)),
  );
  const WEIGHTS_0 = new Float32Array(count * 4).map((_, k) => (k % 4 ? 0 : 1));
  return glb(
    { ...fromThree(tube), JOINTS_0, WEIGHTS_0 },
    tube.index.array,
    ({ document, accessor, node, scene }) => {
      const skin = document.createSkin();
      const clip = document.createAnimation('bend');
      const inverses = [];
      const turn = (angle) => [0, 0, Math.sin(angle), Math.cos(angle)];
      const times = accessor(new Float32Array([0, 1, 2]), 'SCALAR');
      const sampler = document
        .createAnimationSampler()
        .setInput(times)
        .setOutput(accessor(new Float32Array([0.04, -0.04, 0.04].flatMap(turn)), 'VEC4'));
      clip.addSampler(sampler);
      for (let k = 0, parent = scene; k < JOINTS; k++) {
        const joint = document.createNode(`joint${k}`).setTranslation([0, k ? 1 / (JOINTS - 1) : -0.5, 0]);
        parent.addChild(joint);
        skin.addJoint((parent = joint));
        inverses.push(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5 - k / (JOINTS - 1), 0, 1);
        clip.addChannel(
          document
            .createAnimationChannel()
            .setTargetNode(joint)
            .setTargetPath('rotation')
            .setSampler(sampler),
        );
      }
      node.setSkin(skin.setInverseBindMatrices(accessor(new Float32Array(inverses), 'MAT4')));
    },
  );
}

/** A square RGB picture of smooth bands. */
function png(side) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, side >> 8, side, 0, 0, side >> 8, side, 8, 2, 0, 0, 0]);
  const stride = side * 3 + 1;
  const rows = new Uint8Array(side * stride).map(
    (_, k) => k % stride && (((k % stride) % 3 ? k % stride : k / stride) * 256) / side,
  );
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Three clouds of points in unlike units. */
function csv(rows) {
  const row = (_, k) => {
    const [x, y, z] = [1.1, 2.3, 3.7].map((rate) => (k % 3) + Math.sin(k * rate) * Math.cos(k / rate));
    return `${['first', 'second', 'third'][k % 3]},${x.toFixed(3)},${(y * 400).toFixed(1)},${(z / 50).toFixed(5)}`;
  };
  return Buffer.from(['kind,x,y,z', ...Array.from({ length: rows }, row)].join('\n'));
}

const MAKERS = {
  obj: ({ positions, indices }) =>
    Buffer.concat([
      lines(positions, (...v) => `v ${decimals(...v)}`),
      lines(indices, (a, b, c) => `f ${a + 1} ${b + 1} ${c + 1}`),
    ]),
  ply({ positions, indices }) {
    const header = `ply\nformat ascii 1.0\nelement vertex ${positions.length / 3}\nproperty float x\nproperty float y\nproperty float z
element face ${indices.length / 3}\nproperty list uchar int vertex_indices\nend_header\n`;
    return Buffer.concat([
      Buffer.from(header),
      lines(positions, decimals),
      lines(indices, (a, b, c) => `3 ${a} ${b} ${c}`),
    ]);
  },
  stl({ positions, indices }) {
    const bytes = Buffer.alloc(84 + (indices.length / 3) * 50);
    bytes.writeUInt32LE(indices.length / 3, 80);
    indices.forEach((index, k) => {
      const at = 84 + Math.floor(k / 3) * 50 + 12 + (k % 3) * 12;
      for (let part = 0; part < 3; part++) bytes.writeFloatLE(positions[index * 3 + part], at + part * 4);
    });
    return bytes;
  },
  glb: ({ positions, indices }) => glb({ POSITION: positions }, indices),
};

/** The bytes of `cube.glb`, `skinned.glb`, `balls.glb`, `glass.glb`, `room.hdr`, `turned-room.hdr`, a picture such as `512.png`, or a terrain named by its triangles and format, such as `1000.obj`. */
export async function makeFile(name) {
  const [stem, format] = name.split('.');
  if (format === 'csv') return csv(+stem);
  if (format === 'png') return png(+stem);
  if (format === 'hdr') return roomFile(room, stem === 'room' ? 0 : 1);
  if (stem === 'balls') return ballsFile(MATERIALS);
  if (stem === 'glass') return ballsFile({ volume: GLASSES.volume });
  const box = new BoxGeometry();
  if (stem === 'cube') return glb(fromThree(box), box.index.array);
  return stem === 'skinned' ? skinned() : MAKERS[format](terrain(+stem));
}

/* global THREE */
import { cell, cellFormula } from '../layout.js';
import { repeat } from '../pages.js';
import { beside } from './beside.js';

// Copies of groups, parts that are written once, and trails.

const WHEEL =
  '<gl-mesh scale=".3"></gl-mesh><gl-mesh count="4" transform="rotateZ(90*i) translate(.5 0 0) scale(.2)"></gl-mesh>';

/** The five cubes of each wheel, as instances of one mesh. */
function wheels({ scene, phong, size }) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), phong(), size * 5);
  const [wheel, matrix] = [new THREE.Matrix4(), new THREE.Matrix4()];
  const parts = [0, 1, 2, 3].map((k) =>
    new THREE.Matrix4()
      .makeRotationZ((k * Math.PI) / 2)
      .multiply(matrix.makeScale(0.2, 0.2, 0.2).setPosition(0.5, 0, 0)),
  );
  parts.push(new THREE.Matrix4().makeScale(0.3, 0.3, 0.3));
  scene.add(Object.assign(mesh, { frustumCulled: false }));
  const places = Array.from({ length: size }, (_, k) => cell(k, size));
  return (t) => {
    places.forEach((place, k) => {
      wheel.makeRotationZ(((30 * t + k) * Math.PI) / 180).setPosition(...place);
      parts.forEach((part, at) => mesh.setMatrixAt(k * 5 + at, matrix.multiplyMatrices(wheel, part)));
    });
    mesh.instanceMatrix.needsUpdate = true;
  };
}

const orbit = (k) =>
  `shape="sphere" segments="8 6" scale=".1" position="2*sin(t + ${k}) 1.5*sin(1.3*t + 2*${k}) cos(t + 3*${k})" trail="2"`;
/** The scene opens with whole trails. */
const trails = (content) => ({ content, attributes: 'time="2"' });
const NEAR = { eye: () => [0, 0, 6] };

export const copies = [
  beside(
    'copies of a group with copies',
    [400, 4000],
    (n) => `<gl-group count="${n}" position="${cellFormula(n)}" rotation="0 0 30*t+i">${WHEEL}</gl-group>`,
    wheels,
  ),
  beside(
    'uses of a template',
    [100, 1000],
    (n) =>
      `<template id="wheel">${WHEEL}</template>${repeat(n, (k) => `<gl-group src="#wheel" position="${cell(k, n).join(' ')}" rotation="0 0 30*t+${k}"></gl-group>`)}`,
  ),
  beside(
    'copies that come and go',
    [2000, 20_000],
    (n) => `<gl-mesh count="${n}" position="${cellFormula(n)}" visible="sin(i + 3*t) > 0"></gl-mesh>`,
  ),
  beside(
    'trails of copies',
    [10, 100],
    (n) => trails(`<gl-mesh count="${n}" ${orbit('i')}></gl-mesh>`),
    undefined,
    NEAR,
  ),
  beside(
    'trails of tags',
    [10, 100],
    (n) => trails(repeat(n, (k) => `<gl-mesh ${orbit(k)}></gl-mesh>`)),
    undefined,
    NEAR,
  ),
];

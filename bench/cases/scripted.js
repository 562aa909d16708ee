/* global THREE, drawPattern */
import { cell, colorOf, eyeFor, flutter, lampAt } from '../layout.js';
import { LIGHTS, repeat } from '../pages.js';
import { bothWays, cubes, skinned, stillCubes, wall } from './beside.js';
import {
  addCubes,
  addLabels,
  addShadows,
  bending,
  LABEL_IMPORT,
  PATTERN_IMPORT,
  rippling,
  SKIN_IMPORTS,
} from './three-parts.js';

// What a script changes in every frame: through attributes, through properties, and in three.js.

const MANY = [500, 5000];

export const scripted = [
  bothWays(
    'set position',
    MANY,
    {
      name: 'position',
      values: (size) => {
        const places = Array.from({ length: size }, (_, k) => cell(k, size));
        return (t, k) => [places[k][0], places[k][1] + Math.round(Math.sin(t + k) * 1000) / 1000, 0];
      },
    },
    (stage, valueAt) => {
      const { meshes } = addCubes(stage);
      return (t) => meshes.forEach((mesh, k) => mesh.position.fromArray(valueAt(t, k)));
    },
  ),
  bothWays(
    'set colour',
    MANY,
    { name: 'color', values: () => (t, k) => colorOf(k + Math.floor(t * 1000)) },
    (stage, valueAt) => {
      const { meshes } = addCubes(stage);
      return (t) => meshes.forEach((mesh, k) => mesh.material.color.set(valueAt(t, k)));
    },
  ),
  bothWays(
    'set opacity',
    MANY,
    { name: 'opacity', values: () => (t, k) => Math.round(80 + Math.sin(t + k) * 19) / 100 },
    (stage, valueAt) => {
      const material = (k) => stage.phong({ color: colorOf(k), transparent: true });
      const { meshes } = addCubes(stage, { material });
      return (t) => meshes.forEach((mesh, k) => (mesh.material.opacity = valueAt(t, k)));
    },
  ),
  bothWays(
    'set hidden on a fifth',
    MANY,
    {
      name: 'hidden',
      values: () => {
        let frame = -1;
        return (t, k) => [true, false][(k + (k ? frame : (frame += t > 0))) % 10];
      },
    },
    (stage, valueAt) => {
      const { meshes } = addCubes(stage);
      return (t) => meshes.forEach((mesh, k) => (mesh.visible = !(valueAt(t, k) ?? !mesh.visible)));
    },
  ),
  bothWays(
    'set shape on a fifth',
    MANY,
    {
      name: 'shape',
      values: () => {
        let frame = -1;
        return (t, k) => ['plane', 'cube'][(k + (k ? frame : (frame += t > 0))) % 10];
      },
    },
    (stage, valueAt) => {
      const { meshes } = addCubes(stage);
      const shapes = { plane: new THREE.PlaneGeometry(), cube: meshes[0].geometry };
      return (t) => meshes.forEach((mesh, k) => (mesh.geometry = shapes[valueAt(t, k)] ?? mesh.geometry));
    },
  ),
  bothWays(
    'set the rotation of a group',
    MANY,
    {
      markup: (n) => `<gl-group>${stillCubes(n)}</gl-group>`,
      selector: 'gl-group',
      name: 'rotation',
      values: () => (t) => [0, 0, t * 10],
    },
    (stage, valueAt) => {
      const group = new THREE.Group().add(...addCubes(stage).meshes);
      stage.scene.add(group);
      return (t) => (group.rotation.z = (valueAt(t)[2] * Math.PI) / 180);
    },
  ),
  bothWays(
    'set the eye',
    MANY,
    { selector: 'gl-scene', name: 'eye', values: (size) => (t) => eyeFor(size).with(0, Math.sin(t) * 9) },
    (stage, valueAt) => {
      addCubes(stage);
      return (t) => stage.camera.position.fromArray(valueAt(t)) && stage.camera.lookAt(0, 0, 0);
    },
  ),
  bothWays(
    'set the position of 16 lights',
    [10, 100],
    {
      markup: (n) => ({
        content: stillCubes(n),
        lights: '<gl-light type="point" intensity="0.12"></gl-light>'.repeat(16),
      }),
      selector: 'gl-light',
      name: 'position',
      values: () => (t, k) => lampAt(k + t, 16),
    },
    (stage, valueAt) => {
      const lamps = Array.from({ length: 16 }, () => new THREE.PointLight(0xffffff, 0.12 * Math.PI, 0, 0));
      stage.scene.clear().add(...lamps);
      addCubes(stage);
      return (t) => lamps.forEach((lamp, k) => lamp.position.fromArray(valueAt(t, k)));
    },
  ),
  bothWays(
    'set the position of a light with shadows',
    [100, 1000],
    {
      markup: (n) => ({
        content: stillCubes(n) + wall(n),
        lights: LIGHTS.replace('<gl-light', '<gl-light shadow'),
      }),
      selector: '[shadow]',
      name: 'position',
      values: () => (t) => [Math.cos(t), 2, 3],
    },
    (stage, valueAt) => {
      addShadows(stage, addCubes(stage).meshes);
      return (t) => stage.sun.position.fromArray(valueAt(t));
    },
  ),
  bothWays(
    'set roughness',
    [100, 1000],
    {
      markup: (n) => ({ content: cubes(n, () => 'shading="pbr"'), attributes: 'environment="none"' }),
      name: 'roughness',
      values: () => (t, k) => Math.round(60 + Math.sin(t + k) * 30) / 100,
    },
    (stage, valueAt) => {
      stage.renderer.toneMapping = THREE.NeutralToneMapping;
      const material = (k) => new THREE.MeshStandardMaterial({ color: colorOf(k) });
      const { meshes } = addCubes(stage, { material });
      return (t) => meshes.forEach((mesh, k) => (mesh.material.roughness = valueAt(t, k)));
    },
  ),
  bothWays(
    'set the offset of each texture',
    [30, 300],
    {
      markup: (n) =>
        cubes(
          n,
          () => '',
          () => '<gl-texture pattern="checker"></gl-texture>',
        ),
      selector: 'gl-texture',
      name: 'offset',
      values: () => (t, k) => [Math.round(t * k) / 1000, 0],
    },
    (stage, valueAt) => {
      const map = Object.assign(new THREE.CanvasTexture(drawPattern('checker').image), {
        colorSpace: THREE.SRGBColorSpace,
        wrapS: THREE.RepeatWrapping,
      });
      const { meshes } = addCubes(stage, {
        material: (k) => stage.phong({ color: colorOf(k), map: map.clone() }),
      });
      return (t) => meshes.forEach((mesh, k) => mesh.material.map.offset.fromArray(valueAt(t, k)));
    },
    { textured: true, imports: PATTERN_IMPORT },
  ),
  bothWays(
    'set vertices',
    [3000, 30_000],
    {
      markup: () => '<gl-mesh></gl-mesh>',
      name: 'vertices',
      values: (size) => {
        const vertices = new Float32Array(size * 3);
        return (t) => flutter(vertices, t);
      },
    },
    ({ scene, phong }, valueAt) => {
      const position = new THREE.BufferAttribute(valueAt(0), 3).setUsage(THREE.DynamicDrawUsage);
      const geometry = new THREE.BufferGeometry().setAttribute('position', position);
      scene.add(new THREE.Mesh(geometry, phong({ side: THREE.DoubleSide })));
      return (t) => {
        valueAt(t);
        position.needsUpdate = true;
        geometry.computeVertexNormals();
        geometry.computeBoundingSphere();
      };
    },
    { eye: (n) => eyeFor(n / 3), vertices: (n) => n },
  ),
  bothWays(
    'set the formula of a surface',
    [40, 128],
    {
      markup: (n) => `<gl-mesh surface="u v 0" u="-3 3" v="-3 3" segments="${n}"></gl-mesh>`,
      name: 'surface',
      values: () => (t) => `u v sin(u*v + ${t})/2`,
    },
    rippling,
    { eye: () => [0, -3, 9] },
  ),
  bothWays(
    'set the time of skinned models',
    [10, 100],
    {
      markup: (n) => ({ content: skinned(n), attributes: 'paused' }),
      selector: 'gl-scene',
      name: 'time',
      values: () => (t) => t,
    },
    bending,
    { imports: SKIN_IMPORTS },
  ),
  bothWays(
    'set the position of labels',
    [30, 300],
    {
      markup: (n) => stillCubes(n) + repeat(n, (k) => `<gl-label style="color:#fff">${k}</gl-label>`),
      selector: 'gl-label',
      name: 'position',
      values: (size) => (t, k) => cell(k, size).with(2, Math.round(1600 + Math.sin(t + k) * 1000) / 1000),
    },
    (stage, valueAt) => {
      addCubes(stage);
      const { labels, render } = addLabels(stage);
      stage.scene.add(...labels);
      return (t) => {
        labels.forEach((label, k) => label.position.fromArray(valueAt(t, k)));
        render();
      };
    },
    { imports: LABEL_IMPORT },
  ),
];

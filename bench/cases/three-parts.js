/* global THREE, GLTFLoader, clone, CSS2DObject, CSS2DRenderer */
import { cell, colorOf } from '../layout.js';

// Parts of the three.js pages that several cases share. They run in those pages.

export const addon = (name, folder, names = name) =>
  `import { ${names} } from 'three/addons/${folder}/${name}.js';`;

export const SKIN_IMPORTS = addon('GLTFLoader', 'loaders') + addon('SkeletonUtils', 'utils', 'clone');
export const LABEL_IMPORT = addon('CSS2DRenderer', 'renderers', 'CSS2DObject, CSS2DRenderer');
export const PATTERN_IMPORT = "import { drawPattern } from './src/assets/patterns.ts';";

/** A grid of meshes, and a step that turns them all. */
export function addCubes({ scene, phong, size }, { geometry, material } = {}) {
  const box = new THREE.BoxGeometry();
  const meshes = Array.from(
    { length: size },
    (_, k) => new THREE.Mesh(geometry?.(k) ?? box, material?.(k) ?? phong({ color: colorOf(k) })),
  );
  meshes.forEach((mesh, k) => scene.add(mesh) && mesh.position.set(...cell(k, size)));
  return { meshes, turn: (t) => meshes.forEach((mesh) => (mesh.rotation.y = (t * Math.PI) / 6)) };
}

/** A wall behind the meshes, and the sun's shadows on all of them. */
export function addShadows({ scene, renderer, sun, phong, size }, meshes) {
  const reach = Math.sqrt(size) * 1.2;
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(reach / 0.6, reach / 0.6), phong());
  scene.add(wall.translateZ(-1.5));
  for (const mesh of [...meshes, wall]) mesh.castShadow = mesh.receiveShadow = true;
  renderer.shadowMap.enabled = sun.castShadow = true;
  Object.assign(sun.shadow.camera, {
    left: -reach,
    right: reach,
    top: reach,
    bottom: -reach,
    near: -reach,
    far: reach * 2,
  });
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.normalBias = 0.05;
}

/** Numbered labels that look like ours, and a step that places them. */
export function addLabels({ scene, camera, size }) {
  const renderer = new CSS2DRenderer();
  renderer.setSize(480, 360);
  document.body.appendChild(renderer.domElement).style.cssText += 'position:absolute;top:0;color:#fff';
  const style =
    'padding:.05em .4em;border-radius:.35em;font-size:.875em;line-height:1.35;background:#161616e0';
  const labels = Array.from(
    { length: size },
    (_, k) => new CSS2DObject(Object.assign(document.createElement('div'), { textContent: k, style })),
  );
  return { labels, render: () => renderer.render(scene, camera) };
}

export const bending = async ({ scene, size }) => {
  const { scene: model, animations } = await new GLTFLoader().loadAsync('/files/skinned.glb');
  const mixers = Array.from({ length: size }, (_, k) => {
    const copy = clone(model);
    copy.position.set(...cell(k, size));
    scene.add(copy);
    return new THREE.AnimationMixer(copy).clipAction(animations[0]).play().getMixer();
  });
  return (t) => mixers.forEach((mixer) => mixer.setTime(t));
};

export const rippling = ({ scene, phong, size }) => {
  const geometry = new THREE.PlaneGeometry(6, 6, size, size);
  const { position } = geometry.attributes;
  scene.add(new THREE.Mesh(geometry, phong({ side: THREE.DoubleSide })));
  return (t) => {
    for (let k = 0; k < position.count; k++)
      position.setZ(k, Math.sin(position.getX(k) * position.getY(k) + t) / 2);
    position.needsUpdate = true;
    geometry.computeVertexNormals();
  };
};

export const PARTS_SOURCE = [addCubes, addShadows, addLabels].join('\n');

import type { Document, Node } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { distance, subtract } from 'gl-matrix/esm/vec3.js';
import { toLinear } from '../../math/color.js';
import { transformPoint } from '../../math/matrices.js';
import { addScaled, AXES, clamp } from '../../math/vectors.js';
import type { RenderView } from '../../render/frame.js';
import { cameraAxes } from '../../scene/camera.js';
import { lightsOf, type Light } from '../../scene/lights.js';
import { isSet } from '../../scene/read.js';
import { placementOf } from './placement.js';
import { nameOf, type Tree } from './tree.js';

/** Where the author has set none, the near plane leaves room to come this many times closer. */
const NEAR_ROOM = 100;

/** A node at a place in the world, which looks against a direction. */
function addAimed(tree: Tree, name: string, position: number[], back: number[], up: number[]): Node {
  const inFile = (point: number[]): number[] => transformPoint(tree.root.fromWorld, point);
  const [toBack, toUp] = [back, up].map((way) => subtract([], inFile(way), inFile([0, 0, 0])) as number[]);
  const axes = cameraAxes(toBack.some(Boolean) ? toBack : AXES[2], toUp, false).flatMap((axis) => [
    ...axis,
    0,
  ]);
  return tree.addNode(tree.root, name, placementOf(Float64Array.of(...axes, ...inFile(position), 1)));
}

function addLight(document: Document, tree: Tree, { scene, camera }: RenderView, light: Light): void {
  const { type, position, direction, decay = 0, range, cone } = light;
  const color = light.color.map((part) => Math.max(0, scene.gamma ? part : toLinear(part)));
  const strength = Math.max(...color);
  if (type === 'ambient' || type === 'hemisphere' || !strength) return;
  // glTF's lamps fall off with the square of the distance. These are as bright as they were where the camera aims.
  const reach = type === 'directional' ? 1 : (distance(position, camera.target) || 1) ** (2 - decay);
  const written = document
    .createExtension(KHRLightsPunctual)
    .createLight()
    .setType(type)
    .setColor([color[0] / strength, color[1] / strength, color[2] / strength])
    // A surface gives back 1/π of what falls on it, which the scene's own lights leave out.
    .setIntensity(strength * reach * Math.PI);
  if (range && range > 0 && type !== 'directional') written.setRange(range);
  if (type === 'spot') {
    const outer = clamp(Math.acos(cone![0]), 1e-3, Math.PI / 2 - 1e-6);
    written.setOuterConeAngle(outer).setInnerConeAngle(Math.min(Math.acos(cone![1]), outer * 0.999));
  }
  const name = light.node ? nameOf(light.node, light.instance) : 'light';
  addAimed(tree, name, position, direction, camera.up).setExtension(
    KHRLightsPunctual.EXTENSION_NAME,
    written,
  );
}

/** The default lights are left out, since every viewer has its own. */
export function addLights(document: Document, tree: Tree, view: RenderView): void {
  const { scene, camera } = view;
  const ofTags = lightsOf(scene, camera).filter(({ node }) => node);
  const ofModels = [...scene.modelLights.values()].flatMap((lights) => lights());
  for (const light of [...ofTags, ...ofModels]) addLight(document, tree, view, light);
}

export function addCamera(document: Document, tree: Tree, { camera, viewNode }: RenderView): void {
  const { eye, target, view, projection, near, far } = camera;
  const [wide, high] = [projection[0], projection[5]].map((scale) => 1 / Math.abs(scale));
  // A matrix of the author's may be no lens at all.
  if (!(wide + high < Infinity)) return;
  const [up, back] = [1, 2].map((row) => [view[row], view[row + 4], view[row + 8]]);
  const away = distance(eye, target);
  const written = document.createCamera();
  // An orthographic camera may see what is behind it, and glTF's may not.
  const retreat = projection[11] ? 0 : Math.max(0, -Math.min(near, far));
  if (projection[11])
    written
      .setYFov(2 * Math.atan(high))
      .setAspectRatio(wide / high)
      .setZNear(isSet(viewNode, 'near') ? near : Math.min(near, away / NEAR_ROOM));
  else
    written
      .setType('orthographic')
      .setXMag(wide)
      .setYMag(high)
      .setZNear(isSet(viewNode, 'near') ? Math.min(near, far) + retreat : 0);
  written.setZFar(Math.max(near, far) + retreat + (isSet(viewNode, 'far') ? 0 : away * 10));
  addAimed(tree, 'camera', addScaled(eye, back, retreat), back, up).setCamera(written);
}

import { normalize, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { toLinear } from '../math/color.js';
import { RADIANS } from '../math/rotation.js';
import { fault } from '../problems/fault.js';
import type { Camera } from './camera.js';
import { outerInstance } from './copies.js';
import { defaultLights } from './default-lights.js';
import { memo } from './memo.js';
import { shownInOrder } from './node.js';
import { LightNode, MeshNode } from './nodes.js';
import { isSet, numbers } from './read.js';
import type { Scene } from './scene.js';
import { worldMatrix } from './transform.js';
import type { LightType } from './values.js';

const MAX_LIGHTS = 16;

/** A light as it is now, in world space. */
export interface Light {
  type: LightType;
  /** Colour · intensity, in the space that light is summed in. */
  color: number[];
  /** A hemisphere light's colour from below. */
  ground?: number[];
  position: number[];
  /** A unit vector from its target toward it. */
  direction: number[];
  decay?: number;
  range?: number;
  /** The cosines of a spot's outer and inner angles from its axis. */
  cone?: number[];
  /** Missing on the default lights and on a model's. */
  node?: LightNode;
  /** Which of the node's instances it is. */
  instance?: number;
}

/** Whether a light comes from every side, and so casts no shadow and makes no highlight. */
export const isAmbient = ({ type }: { type: LightType }): boolean =>
  type === 'ambient' || type === 'hemisphere';

/** Whether a tag or a model brings lights. */
export const hasOwnLights = ({ lights, modelLights }: Scene): boolean => lights.size + modelLights.size > 0;

function lightOf(node: LightNode, instance: number): Light {
  const { type } = node.values;
  const read = (name: 'intensity' | 'angle' | 'decay' | 'softness'): number =>
    numbers(node, name, instance)[0];
  const intensity = read('intensity');
  const strength = (name: 'color' | 'groundColor'): number[] =>
    numbers(node, name, instance)
      .slice(0, 3)
      .map((part) => (node.scene!.gamma ? toLinear(part) : part) * intensity);
  const position = [...worldMatrix(node, instance).slice(12, 15)];
  const target = numbers(node, 'target', instance);
  if (node.parent) transformMat4(target, target, worldMatrix(node.parent, outerInstance(node, instance)));
  const upright = type === 'hemisphere' && !isSet(node, 'position');
  const direction = upright ? [0, 1, 0] : (normalize([], subtract([], position, target)) as number[]);
  const aimless = type !== 'ambient' && type !== 'point' && !direction.some(Boolean);
  if (aimless || !instance) node.scene!.report(node, 'aim', aimless && fault('light-on-target'));
  const angle = read('angle') * RADIANS;
  return {
    type,
    color: strength('color'),
    ground: strength('groundColor'),
    position,
    direction,
    decay: read('decay'),
    range: numbers(node, 'range', instance)?.[0],
    cone: [Math.cos(angle), Math.cos(angle * (1 - read('softness')))],
    node,
    instance,
  };
}

function gatherLights(scene: Scene, camera: Camera): Light[] {
  const tooMany = fault('limit', MAX_LIGHTS, 'lights');
  let lights: Light[] = [];
  for (const node of shownInOrder(scene.lights, LightNode)) {
    scene.report(node, 'lights', lights.length + node.count > MAX_LIGHTS && tooMany);
    for (let k = 0; k < node.count && lights.length < MAX_LIGHTS; k++) lights.push(lightOf(node, k));
  }
  // Hiding a scene's only light switches it off; it does not bring the default ones in.
  if (!scene.lights.size) lights = defaultLights(scene, camera);
  for (const mesh of shownInOrder(scene.modelLights.keys(), MeshNode)) {
    lights.push(...scene.modelLights.get(mesh)!());
    scene.report(mesh, 'src lights', lights.splice(MAX_LIGHTS).length > 0 && tooMany);
  }
  return lights;
}

const knownLights = memo<Light[]>();

/** The same list for as long as it holds, so do not change it. */
export function lightsOf(scene: Scene, camera: Camera): Light[] {
  const { lights, modelLights, lightVersion, meshVersion, gamma } = scene;
  const inputs = [lights.size ? lightVersion : camera, modelLights.size && meshVersion, gamma];
  return knownLights(scene, inputs, () => gatherLights(scene, camera));
}

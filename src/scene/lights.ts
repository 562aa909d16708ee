import { normalize, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { fault } from '../problems/fault.js';
import type { Camera } from './camera.js';
import type { Content } from './content.js';
import { memo } from './memo.js';
import { shownInOrder, type SceneNode } from './node.js';
import { RADIANS, worldMatrix } from './place.js';
import { isSet, numbers, scalar } from './read.js';

export const MAX_LIGHTS = 16;

/** A light as it is now, in world space. */
export interface Light {
  type: string;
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
  /** Missing on the default lights. */
  node?: SceneNode;
}

export const toLinear = (c: number): number => (c > 0.04045 ? ((c + 0.055) / 1.055) ** 2.4 : c / 12.92);

function lightOf(node: SceneNode): Light {
  const type = node.values.type as string;
  const intensity = scalar(node, 'intensity')!;
  const strength = (name: string): number[] =>
    numbers(node, name)!
      .slice(0, 3)
      .map((part) => (node.content!.gamma ? toLinear(part) : part) * intensity);
  const position = [...worldMatrix(node).slice(12, 15)];
  const target = numbers(node, 'target')!;
  if (node.parent) transformMat4(target, target, worldMatrix(node.parent));
  const upright = type === 'hemisphere' && !isSet(node, 'position');
  const direction = upright ? [0, 1, 0] : (normalize([], subtract([], position, target)) as number[]);
  const aimless = !/ambient|point/.test(type) && !direction.some(Boolean);
  node.content!.report(node, 'aim', aimless && fault('light-on-target'));
  const angle = scalar(node, 'angle')! * RADIANS;
  return {
    type,
    color: strength('color'),
    ground: strength('groundColor'),
    position,
    direction,
    decay: scalar(node, 'decay'),
    range: scalar(node, 'range'),
    cone: [Math.cos(angle), Math.cos(angle * (1 - scalar(node, 'softness')!))],
    node,
  };
}

/** A key and a fill light that follow the camera, so that every side that is looked at is lit. */
function defaultLights({ view, eye }: Camera, gamma: boolean): Light[] {
  const light = (type: string, strength: number, [x, y, z]: number[]): Light => ({
    type,
    color: [strength, strength, strength],
    position: eye,
    direction: normalize(
      [],
      [0, 4, 8].map((at) => view[at] * x + view[at + 1] * y + view[at + 2] * z),
    ) as number[],
  });
  return [
    light('directional', gamma ? 0.85 : 0.65, [-0.45, 0.75, 0.7]),
    light('directional', 0.2, [0.9, -0.1, 0.5]),
    light('ambient', gamma ? 0.16 : 0.35, [0, 1, 0]),
  ];
}

const knownLights = memo<Light[]>();

/** The same list for as long as it holds, so do not change it. */
export function lightsOf(content: Content, camera: Camera): Light[] {
  // Hiding a scene's only light switches it off; it does not bring the default ones in.
  const own = content.lights.size;
  return knownLights(content, [own ? content.lightVersion : camera, content.gamma], () => {
    const nodes = shownInOrder(content.lights, 'light');
    nodes.forEach((node, index) =>
      content.report(node, 'lights', index >= MAX_LIGHTS && fault('limit', MAX_LIGHTS, 'lights')),
    );
    return own ? nodes.slice(0, MAX_LIGHTS).map(lightOf) : defaultLights(camera, content.gamma);
  });
}

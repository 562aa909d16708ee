import type { Frame } from '../render/frame.js';
import { hasOwnLights, isAmbient, type Light } from '../scene/lights.js';
import { numbers, scalar } from '../scene/read.js';
import { lookUp } from './names.js';

export type SceneValue = (frame: Frame) => number[];

const mainLight = ({ lights }: Frame): Light | undefined => lights.find((light) => !isAmbient(light));

/** An author's shader works on raw values, so it gets the colour as written, whatever the scene's `gamma`. */
const strengthOf = ({ node, color }: Light): number[] =>
  node
    ? numbers(node, 'color')
        .slice(0, 3)
        .map((part) => part * scalar(node, 'intensity'))
    : color;

const ambientColor = ({ lights }: Frame): number[] =>
  lights
    .filter(({ type }) => type === 'ambient')
    .map(strengthOf)
    .reduce((sum, color) => sum.map((part, k) => part + color[k]), [0, 0, 0]);

function lightColor(frame: Frame): number[] {
  // A shader knows of one light, which must then do the work of both default ones.
  if (!hasOwnLights(frame.scene)) return ambientColor(frame).map((part) => 1 - part);
  const light = mainLight(frame);
  return light ? strengthOf(light) : [0, 0, 0];
}

const viewVector = ({ camera: { eye, target } }: Frame): number[] => eye.map((part, k) => part - target[k]);

function lightPosition(frame: Frame): number[] {
  const light = mainLight(frame);
  if (!light || light.node) return light?.position ?? frame.camera.eye;
  // The default lights have only a direction.
  const away = Math.hypot(...viewVector(frame));
  return frame.camera.target.map((part, k) => part + light.direction[k] * away);
}

export const sceneTime: SceneValue = ({ scene }) => [scene.time];

/** Each vector has a fourth number, for those who declare a vec4. */
const VALUES: [string, SceneValue][] = [
  [
    '(reverse)?lightdir(ection)?|directionalvector',
    (frame) => [...(mainLight(frame)?.direction ?? [0, 0, 1]), 0],
  ],
  ['light(world)?pos(ition)?', (frame) => [...lightPosition(frame), 1]],
  ['(eye|camera|view)(world)?pos(ition)?|eye', ({ camera }) => [...camera.eye, 1]],
  ['eyedir(ection)?', (frame) => [...viewVector(frame), 0]],
  ['cent(er|re)point', ({ camera }) => [...camera.target, 1]],
  ['(directional)?lightcolou?r', (frame) => [...lightColor(frame), 1]],
  ['ambient(light)?(colou?r)?', (frame) => [...ambientColor(frame), 1]],
  ['i?time', sceneTime],
  ['i?resolution', ({ width, height }) => [width, height, 1, 1]],
];

/** What the scene gives a uniform of this name. */
export const sceneValue = (name: string): SceneValue | undefined => lookUp(VALUES, name);

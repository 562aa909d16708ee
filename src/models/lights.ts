import { determinant, multiply } from 'gl-matrix/esm/mat4.js';
import { distance, normalize, transformMat4 } from 'gl-matrix/esm/vec3.js';
import type { Model, ModelLight } from '../formats/shared/model.js';
import { toLinear } from '../math/color.js';
import type { Light } from '../scene/lights.js';
import type { MeshNode } from '../scene/nodes.js';
import { worldMatrix } from '../scene/transform.js';
import { fitOf } from './fit.js';
import type { ModelInstance } from './model-instance.js';
import { ModelPose } from './pose.js';

/** The most light that a model's own lamps put on it, where 1 shows a white surface as white. */
const BRIGHTEST = 1.5;

/** The most intensity that a light has, at rest or at a key of any clip. */
function brightest({ clips }: Model, light: ModelLight): number {
  let most = light.intensity;
  for (const { part, keys, values, interpolation } of clips.flatMap(({ partChannels }) => partChannels)) {
    if (part !== light || keys[0] !== 'intensity') continue;
    // A spline's values lie between their tangents.
    const step = interpolation === 'CUBICSPLINE' ? 3 : 1;
    for (let at = step >> 1; at < values.length; at += step) most = Math.max(most, values[at]);
  }
  return most;
}

/**
 * Exporters write true candelas, in the thousands, and expect the viewer to choose an exposure. This is the factor
 * that does so: it dims all of a model's lights together, by what reaches the model's middle from their places at
 * rest, when each is at its brightest.
 */
function exposureOf(model: Model): number {
  const rest = new ModelPose(model);
  const fit = fitOf(model);
  const middle = [12, 13, 14].map((k) => -fit[k] / fit[0]);
  const sum = model.nodes.reduce((total, { light }, index) => {
    if (!light) return total;
    const away = Math.max(distance(middle, rest.nodes[index].matrix.subarray(12)), 0.25 / fit[0]);
    const intensity = brightest(model, light);
    if (light.type === 'directional') return total + intensity;
    return away > (light.range || Infinity) ? total : total + intensity / away ** 2;
  }, 0);
  // A surface gives back 1/π of what falls on it, which the scene's own lights leave out.
  return Math.min(1 / Math.PI, BRIGHTEST / sum);
}

const exposures = new WeakMap<Model, number>();

/** The lights of a model as a mesh shows it now. */
export function modelLights(node: MeshNode, instance: ModelInstance): Light[] {
  const { pose, parts } = instance.player;
  const { model, nodes } = pose;
  if (!exposures.has(model)) exposures.set(model, exposureOf(model));
  const world = multiply([], worldMatrix(node), instance.base);
  // Scaling the tag scales its lamps with it, so that the model looks the same.
  const scale = Math.cbrt(Math.abs(determinant(world)));
  return model.nodes.flatMap(({ light: atRest }, index) => {
    if (!atRest || !pose.isVisible(index)) return [];
    const light = parts.current(atRest);
    const { type, range, innerCone = 0, outerCone = Math.PI / 4 } = light;
    const matrix = multiply([], world, nodes[index].matrix) as number[];
    const strength = light.intensity * exposures.get(model)! * (type === 'directional' ? 1 : scale ** 2);
    return {
      type,
      color: light.color.map((part) => (node.scene!.gamma ? toLinear(part) : part) * strength),
      position: transformMat4([], [0, 0, 0], matrix) as number[],
      direction: normalize([], matrix.slice(8, 11)) as number[],
      decay: 2,
      range: range && range * scale,
      cone: [Math.cos(outerCone), Math.cos(innerCone)],
    };
  });
}

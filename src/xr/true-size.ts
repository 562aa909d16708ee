import { determinant } from 'gl-matrix/esm/mat4.js';
import { subjects } from '../elements/subjects.js';
import { shownInOrder } from '../scene/node.js';
import { MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import { worldMatrix } from '../scene/transform.js';

const METRES_IN: [RegExp, number][] = [
  [/^(mm|millimet(re|er)s?)$/, 0.001],
  [/^(cm|centimet(re|er)s?)$/, 0.01],
  [/^(dm|decimet(re|er)s?)$/, 0.1],
  [/^(m|met(re|er)s?)$/, 1],
  [/^(in|inch(es)?|["″])$/, 0.0254],
  [/^(ft|foot|feet|['′])$/, 0.3048],
  [/^(yd|yards?)$/, 0.9144],
];

/**
 * The metres in one unit of a scene, where it says. `unit` is that of its first model's file, as for dimensions.
 * Without it, only `fit` is undone: a `scale` then says how large the author means a glTF model to be.
 */
export function metresPerUnit(scene: Scene): number | undefined {
  scene.sort();
  const mesh = shownInOrder(scene.nodes, MeshNode).find((each) => subjects.models?.unitsOf(each));
  const { areMetres = false, fitted = 1 } = (mesh && subjects.models!.unitsOf(mesh)) ?? {};
  const unit = scene.root!.values.unit?.toLowerCase();
  if (!unit) return areMetres ? 1 / fitted : undefined;
  const metres = METRES_IN.find(([names]) => names.test(unit))?.[1];
  const scaled = (mesh && Math.cbrt(Math.abs(determinant(worldMatrix(mesh))))) || 1;
  return metres && metres / fitted / scaled;
}

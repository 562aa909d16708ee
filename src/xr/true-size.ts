import { subjects } from '../elements/subjects.js';
import { shownInOrder } from '../scene/node.js';
import { MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';

const METRES_IN: [RegExp, number][] = [
  [/^(mm|millimet(re|er)s?)$/, 0.001],
  [/^(cm|centimet(re|er)s?)$/, 0.01],
  [/^(dm|decimet(re|er)s?)$/, 0.1],
  [/^(m|met(re|er)s?)$/, 1],
  [/^(in|inch(es)?|["″])$/, 0.0254],
  [/^(ft|foot|feet|['′])$/, 0.3048],
  [/^(yd|yards?)$/, 0.9144],
];

/** The metres in one unit of a scene, where it says. `fit` is undone, as it only serves the page. `scale` is meant. */
export function metresPerUnit(scene: Scene): number | undefined {
  scene.sort();
  const [model] = shownInOrder(scene.nodes, MeshNode).flatMap((mesh) => subjects.models?.unitsOf(mesh) ?? []);
  const unit = scene.root!.values.unit?.toLowerCase();
  const metres = unit ? METRES_IN.find(([names]) => names.test(unit))?.[1] : model?.areMetres ? 1 : undefined;
  return metres && metres / (model?.fitted ?? 1);
}

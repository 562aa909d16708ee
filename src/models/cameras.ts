import { determinant, multiply } from 'gl-matrix/esm/mat4.js';
import { cross, dot, normalize, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { tagOf } from '../elements/element.js';
import { RADIANS } from '../math/rotation.js';
import { addScaled } from '../math/vectors.js';
import { fault } from '../problems/fault.js';
import { shownInOrder } from '../scene/node.js';
import { MeshNode, type ViewNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { worldMatrix } from '../scene/transform.js';
import type { ViewValues } from '../scene/values.js';
import { fitOf } from './fit.js';
import type { ModelInstance } from './model-instance.js';

/** The point to orbit around is at least this share of the model's longest side ahead. */
const LEAST_AHEAD = 0.1;
/** The sine of the most roll that counts as level. */
const LEVEL = 1e-3;
const OVERRULED = 'camera overruled';

/** A camera of a mesh's model, by the index of its node. */
interface Chosen {
  instance: ModelInstance;
  node: number;
}

const chosenIn = new WeakMap<Scene, Map<MeshNode, Chosen>>();

/** Whether a view's own values say where it stands, or from where it frames. */
export const placesItself = ({ values }: ViewNode): boolean =>
  !!(values.eye || values.viewMatrix || values.direction);

/** A step or a script places the view too, but only for a while. */
const isPlacedByMarkup = (view: ViewNode): boolean =>
  placesItself(view) && tagOf(view)!.matches('[eye], [view-matrix], [direction]');

/** The attributes that would give a model's camera as it is now. */
function valuesOf(mesh: MeshNode, { instance, node }: Chosen, aspect: number, pole: number[]) {
  const { pose, parts } = instance.player;
  const { orthographic, halfWidth, halfHeight, near, far } = parts.current(pose.model.nodes[node].camera!);
  const world = multiply([], worldMatrix(mesh), instance.base);
  const matrix = multiply([], world, pose.nodes[node].matrix) as number[];
  // The tag's scale carries the lens with it. A node's does not, as glTF says.
  const scale = Math.cbrt(Math.abs(determinant(world)));
  const [above, back] = [4, 8].map((at) => normalize([], matrix.slice(at, at + 3)) as number[]);
  const eye = matrix.slice(12, 15);

  const fit = fitOf(pose.model);
  const middle = transformMat4(
    [],
    [12, 13, 14].map((k) => -fit[k] / fit[0]),
    world,
  );
  const ahead = Math.max(dot(subtract([], eye, middle), back), (LEAST_AHEAD * scale) / fit[0]);
  // Nothing of the file's picture is cropped in a narrower box.
  const half = Math.max(halfHeight, halfWidth / aspect);
  // A level camera orbits round the scene's own pole, however far it looks down.
  const isLevel = Math.abs(dot(cross([], above, back), pole)) < LEVEL && dot(above, pole) > LEVEL;
  const lens: Partial<ViewValues> = {
    eye,
    target: addScaled(eye, back, -ahead),
    up: isLevel ? pole : above,
    projection: orthographic ? 'orthographic' : 'perspective',
    fov: [(2 * Math.atan(orthographic ? (half * scale) / ahead : half)) / RADIANS],
  };
  const planes = {
    near: near > 0 || orthographic ? [near * scale] : undefined,
    far: far ? [far * scale] : undefined,
  };
  return { lens, planes };
}

/** Has the views of a mesh's scene look through a camera of its model, or with none no longer. The first mesh wins. */
export function setModelCamera(mesh: MeshNode, camera?: Chosen): void {
  const scene = mesh.scene!;
  const chosen = chosenIn.get(scene) ?? new Map<MeshNode, Chosen>();
  if (camera) chosenIn.set(scene, chosen.set(mesh, camera));
  else if (!chosen.delete(mesh)) return;
  if (!camera) scene.report(mesh, OVERRULED);
  scene.cameraVersion++;
  scene.lookThrough = chosen.size ? (...view) => lookThrough(chosen, ...view) : undefined;
}

function lookThrough(
  chosen: Map<MeshNode, Chosen>,
  view: ViewNode,
  aspect: number,
  isMoved: boolean,
): ViewNode {
  const [mesh] = shownInOrder(chosen.keys(), MeshNode);
  if (view === mesh?.scene!.root)
    mesh.scene!.report(mesh, OVERRULED, isPlacedByMarkup(view) && fault('camera-overruled'));
  if (!mesh || placesItself(view)) return view;
  const pole = normalize([], numbers(view, 'up')) as number[];
  const { lens, planes } = valuesOf(mesh, chosen.get(mesh)!, aspect, pole);
  const defaults = Object.create(Object.getPrototypeOf(view.values));
  // The file's near and far planes suit its own place alone. `up` names the world's pole, and has had its say.
  const values = Object.assign(defaults, lens, !isMoved && planes, view.values, { up: lens.up });
  return Object.create(view, { values: { value: values } });
}

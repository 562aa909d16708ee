import { defaultsOf } from '../../elements/attribute.js';
import { tagOf } from '../../elements/element.js';
import type { MatrixName } from '../../elements/tags/classroom.js';
import { GlGroup } from '../../elements/tags/group.js';
import { inverse } from '../../math/inverse.js';
import { FLIP_Z, normalMatrix, product, scaling, translation, type Matrix } from '../../math/matrices.js';
import type { Camera } from '../../scene/camera.js';
import { LightNode, MeshNode, TransformNode } from '../../scene/nodes.js';
import { outerInstance } from '../../scene/copies.js';
import { isSet } from '../../scene/read.js';
import { worldMatrix } from '../../scene/transform.js';
import type { TransformValues } from '../../scene/values.js';
import type { TransformList } from '../../values/transform.js';

export interface Factor {
  caption: string;
  matrix: number[];
}

/** `factors` multiply, left to right, to `result`. There are none unless steps are asked for and known. */
export interface Equation {
  symbol: string;
  result: Factor;
  factors: Factor[];
  decimals: number;
}

const SYMBOLS = new Map([
  ['model', 'M'],
  ['view', 'V'],
  ['projection', 'P'],
  ['model-view', 'VM'],
  ['mvp', 'PVM'],
  ['normal', 'N'],
]);

const factor = (caption: string, matrix: ArrayLike<number>): Factor => ({
  caption,
  matrix: Array.from(matrix),
});

/** What the renderer makes of one transform of a node with the others left out, for the first instance. */
function alone(node: TransformNode, name: keyof TransformValues, value = node.values[name]): Matrix {
  const lone = new TransformNode(defaultsOf(GlGroup));
  lone.values[name] = value as TransformList;
  return worldMatrix(
    Object.assign(lone, { scene: node.scene, seed: node.seed, count: node.count, copies: node.copies }),
  );
}

function modelFactors(node: TransformNode): Factor[] {
  const { parent, values, stretch } = node;
  const factors: Factor[] = [];
  const add = (caption: string, name: keyof TransformValues, given = isSet(node, name)): unknown =>
    given && values[name] && factors.push(factor(caption, alone(node, name)));
  if (parent) factors.push(factor(tagOf(parent)!.id || 'group', worldMatrix(parent, outerInstance(node, 0))));
  // A light stands away from the origin by default.
  add('translate', 'position', isSet(node, 'position') || node instanceof LightNode);
  add('rotate', values.quaternion ? 'quaternion' : 'rotation');
  add('scale', 'scale');
  for (const { name, matrix } of values.transform?.steps ?? [])
    factors.push(factor(name, alone(node, 'transform', matrix)));
  if (stretch) factors.push(factor('stretch', alone(node, 'transform', stretch)));
  return factors;
}

function viewFactors({ view, eye }: Camera, leftHanded: boolean): Factor[] {
  const turn = product(view, translation(eye));
  const move = factor('translate', translation(eye.map((part) => -part)));
  return leftHanded
    ? [factor('flip z', FLIP_Z), factor('rotate', product(FLIP_Z, turn)), move]
    : [factor('rotate', turn), move];
}

/** A box is centred, scaled to the cube and flipped. A frustum is first squeezed into a box. */
function projectionFactors({ projection: p }: Camera): Factor[] {
  const [near, far] = [p[14] / (p[10] - 1), p[14] / (p[10] + 1)];
  const squeeze = [near, 0, 0, 0, 0, near, 0, 0, 0, 0, near + far, -1, 0, 0, near * far, 0];
  const box = p[11] ? product(p, inverse(squeeze) ?? []) : p;
  return [
    factor('flip z', FLIP_Z),
    factor('scale', scaling([box[0], box[5], -box[10]])),
    factor('translate', translation([box[12] / box[0], box[13] / box[5], box[14] / box[10]])),
    ...(p[11] ? [factor('perspective', squeeze)] : []),
  ];
}

/** An author's own projection matrix may be no such product. */
const ifTheyMake = (result: ArrayLike<number>, factors: Factor[]): Factor[] =>
  product(...factors.map(({ matrix }) => matrix)).every(
    (entry, k) => Math.abs(entry - result[k]) <= 1e-6 * (1 + Math.abs(entry)),
  )
    ? factors
    : [];

function solve(name: MatrixName, node: TransformNode, camera: Camera): [ArrayLike<number>, () => Factor[]] {
  const { view, projection } = camera;
  if (name === 'view') return [view, () => viewFactors(camera, node.scene!.leftHanded)];
  if (name === 'projection') return [projection, () => ifTheyMake(projection, projectionFactors(camera))];
  const model = [...worldMatrix(node)];
  if (name === 'model') return [model, () => modelFactors(node)];
  if (name === 'normal') {
    const rule = node instanceof MeshNode ? node.values.normalMatrix : undefined;
    const ofFactor = ({ caption, matrix }: Factor): Factor => factor(caption, normalMatrix(matrix, rule));
    return [normalMatrix(model, rule), () => modelFactors(node).map(ofFactor)];
  }
  const chain = [factor('projection', projection), factor('view', view), factor('model', model)];
  if (name === 'model-view') chain.shift();
  return [product(...chain.map(({ matrix }) => matrix)), () => chain];
}

export function equationOf(name: MatrixName, node: TransformNode, camera: Camera, steps: boolean): Equation {
  const [matrix, factorsOf] = solve(name, node, camera);
  const factors = steps ? factorsOf() : [];
  // One factor is the matrix itself, and only names it.
  const caption = factors.length > 1 ? name : (factors.pop()?.caption ?? '');
  return {
    symbol: SYMBOLS.get(name)!,
    result: factor(caption, matrix),
    factors,
    // A projection's depth row may differ from -1 only in the third place.
    decimals: name === 'projection' || name === 'mvp' ? 3 : 2,
  };
}

import { fromRotationTranslationScale, multiply } from 'gl-matrix/esm/mat4.js';
import type { Clip, Model, Skin } from '../formats/shared/model.js';
import { movesFar } from '../math/far.js';
import { identity } from '../math/matrices.js';
import { sampleChannel, timeIn } from './keyframes.js';

export interface PosedNode {
  translation: Float64Array;
  rotation: Float64Array;
  scale: Float64Array;
  weights: Float32Array;
  /** One number, which is 0 where it hides itself and all below it. */
  visible: Float64Array;
  /** From the node's space to the model's. Doubles hold a place in map coordinates. */
  matrix: Float64Array;
}

const joint = identity();

/** Where one copy of a model has its nodes, joints and morph weights. Moving it allocates nothing. */
export class ModelPose {
  /** Raised whenever it moves. */
  version = 0;
  readonly nodes: PosedNode[];
  /** For each skin, sixteen numbers a joint, which take a vertex straight to `skinSpace`. */
  readonly joints = new Map<Skin, Float32Array>();
  /** From there to the model's space: a shift where the joints lie far out, which their 32 bits could not hold. */
  readonly skinSpace = identity();
  /** Whether the clip moves each node, itself or through a parent. */
  readonly moves: Uint8Array;
  /** Whether the clip sets a node's own transform, which then wins over its fixed matrix. */
  private readonly driven: Uint8Array;
  /** What each of the clip's channels writes to. */
  private readonly targets: (Float32Array | Float64Array)[];
  private readonly bones: { matrix: Float32Array; node: number; inverseBind: Float32Array }[] = [];

  constructor(
    readonly model: Model,
    readonly clip?: Clip,
  ) {
    this.driven = new Uint8Array(model.nodes.length);
    for (const { node, path } of clip?.channels ?? [])
      if (path !== 'weights' && path !== 'visible') this.driven[node] = 1;
    this.moves = this.driven.slice();
    this.nodes = model.nodes.map(
      ({ parent, translation, rotation, scale, weights = [], skin, hidden }, i) => {
        if (parent >= 0) this.moves[i] |= this.moves[parent];
        if (skin && !this.joints.has(skin)) this.addSkin(skin);
        const numbers = new Float64Array([...translation, ...rotation, ...scale, +!hidden]);
        return {
          translation: numbers.subarray(0, 3),
          rotation: numbers.subarray(3, 7),
          scale: numbers.subarray(7, 10),
          visible: numbers.subarray(10),
          weights: new Float32Array(weights),
          matrix: new Float64Array(16),
        };
      },
    );
    this.targets = (clip?.channels ?? []).map(({ node, path, morphTarget: k }) => {
      const numbers = this.nodes[node][path];
      return k === undefined ? numbers : numbers.subarray(k, k + 1);
    });
    this.compose(true);
    this.seek(0);
  }

  /** Goes to a time in seconds. */
  seek(time: number): void {
    if (!this.clip) return;
    const { channels } = this.clip;
    time = timeIn(this.clip, time);
    for (let i = 0; i < channels.length; i++) sampleChannel(this.targets[i], channels[i], time);
    this.compose(false);
    this.version++;
  }

  isVisible(node: number): boolean {
    const { parent } = this.model.nodes[node];
    return this.nodes[node].visible[0] !== 0 && (parent < 0 || this.isVisible(parent));
  }

  private addSkin(skin: Skin): void {
    const matrices = new Float32Array(skin.joints.length * 16);
    this.joints.set(skin, matrices);
    skin.joints.forEach((node, i) => {
      const part = (list: Float32Array) => list.subarray(i * 16, i * 16 + 16);
      this.bones.push({ node, matrix: part(matrices), inverseBind: part(skin.inverseBindMatrices) });
    });
  }

  private compose(all: boolean): void {
    const { nodes, bones, skinSpace } = this;
    for (let i = 0; i < nodes.length; i++) {
      if (!all && !this.moves[i]) continue;
      const { matrix, translation, rotation, scale } = nodes[i];
      const { parent, matrix: fixed } = this.model.nodes[i];
      if (fixed && !this.driven[i]) matrix.set(fixed);
      else fromRotationTranslationScale(matrix, rotation, translation, scale);
      if (parent >= 0) multiply(matrix, nodes[parent].matrix, matrix);
    }
    for (let i = 0; i < bones.length; i++) {
      multiply(joint, nodes[bones[i].node].matrix, bones[i].inverseBind);
      if (all && !i && movesFar(joint)) skinSpace.set(joint.subarray(12, 15), 12);
      for (let k = 12; k < 15; k++) joint[k] -= skinSpace[k];
      bones[i].matrix.set(joint);
    }
  }
}

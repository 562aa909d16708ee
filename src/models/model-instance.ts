import { determinant, multiply } from 'gl-matrix/esm/mat4.js';
import type { Clip } from '../formats/shared/model.js';
import { identity, IDENTITY } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import { checkRoom } from '../scene/limits.js';
import type { Material } from '../scene/material.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { MAX_INSTANCES } from '../scene/copies.js';
import { ClipPlayer } from './clip-player.js';
import { deformedPositions } from './deform.js';
import { fitOf } from './fit.js';
import type { LoadedModel } from './load.js';
import { materialFor } from './materials.js';

/** A matrix of some primitives: the model's base, then a node's, then an instance's. */
interface Placement {
  local: Float64Array;
  node: Float64Array;
  instance?: Float32Array;
}

/** A model as one tag shows it. */
export class ModelInstance {
  readonly primitives: Primitive[] = [];
  readonly player: ClipPlayer;
  /** From the model's space to the tag's: `fit`, and the mirror of a left-handed scene. */
  readonly base = identity();
  readonly moving: Placement[] = [];

  constructor(node: MeshNode, own: Material, loaded: LoadedModel, clip?: Clip) {
    const { model } = loaded;
    const { leftHanded, time } = node.scene!;
    const drawn = model.nodes.reduce(
      (sum, each) => sum + (each.primitives.length * (each.instances?.length ?? 16)) / 16,
      0,
    );
    if (drawn > MAX_INSTANCES) throw fault('limit', MAX_INSTANCES, 'copies');
    checkRoom(node.scene!.batches.totals, { instances: drawn * node.count });
    const { pose } = (this.player = ClipPlayer.of(node.scene!, model, clip));
    this.player.seek(time);
    if (leftHanded) this.base[10] = -1;
    if (node.values.fit) multiply(this.base, this.base, fitOf(model));

    model.nodes.forEach(({ primitives, instances }, index) => {
      for (const primitive of primitives) {
        const {
          geometry = primitive.geometry,
          deformation,
          isRewritten,
        } = this.player.bend(index, primitive.geometry) ?? {};
        const { material, defaults } = materialFor(node, own, primitive.material, loaded);
        if (primitive.oneSided && material.side === 'both') material.side = 'front';
        const joints = deformation?.joints;
        // Mirrored for a left-handed camera, faces turn the right way again. Mirrored by their joints, they do not.
        material.clockwise = leftHanded !== (!!joints && determinant(joints) < 0);
        const bends = deformation && !isRewritten;
        if (bends) material.deformation = deformation;
        const posed = bends ? () => deformedPositions(geometry, deformation) : undefined;
        for (let at = 0; at < (instances?.length ?? 16); at += 16) {
          const placement = {
            local: new Float64Array(16),
            // Joints alone place a skinned mesh.
            node: joints ? pose.skinSpace : pose.nodes[index].matrix,
            instance: instances?.subarray(at, at + 16),
          };
          this.place(placement);
          const moves = !joints && pose.moves[index];
          if (moves) this.moving.push(placement);
          const isPlain = !moves && placement.local.every((part, k) => part === IDENTITY[k]);
          this.primitives.push({
            geometry,
            material,
            defaults,
            posed,
            local: isPlain ? undefined : placement.local,
          });
        }
      }
    });
  }

  seek(time: number): void {
    this.player.seek(time);
    for (const placement of this.moving) this.place(placement);
  }

  private place({ local, node, instance }: Placement): void {
    multiply(local, this.base, node);
    if (instance) multiply(local, local, instance);
  }
}

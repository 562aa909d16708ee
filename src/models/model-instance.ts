import { determinant, multiply } from 'gl-matrix/esm/mat4.js';
import type { ModelOutline } from '../elements/slots.js';
import type { Clip, ModelMaterial } from '../formats/shared/model.js';
import { identity, IDENTITY } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import { checkRoom } from '../scene/limits.js';
import { MATERIAL_DATA, POSITION, PRIMITIVES, REDRAW } from '../scene/dirty.js';
import { OPENING } from '../scene/framing.js';
import { materialKey, type Material } from '../scene/material.js';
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

/** What a primitive took from a material that the clip changes. */
interface Look {
  key: string;
  defaults: NonNullable<Primitive['defaults']>[];
}

/** A model as one tag shows it. */
export class ModelInstance {
  readonly primitives: Primitive[] = [];
  readonly player: ClipPlayer;
  /** From the model's space to the tag's: `fit`, and the mirror of a left-handed scene. */
  readonly base = identity();
  private readonly moving: Placement[] = [];
  private readonly looks = new Map<ModelMaterial, Look>();
  /** The nodes that the clip hides and shows, and whether each was visible when the primitives were made. */
  private readonly switched: [node: number, visible: boolean][];

  constructor(
    private readonly mesh: MeshNode,
    private readonly own: Material,
    private readonly loaded: LoadedModel,
    clip?: Clip,
    variant?: number,
  ) {
    const { model } = loaded;
    const { leftHanded } = mesh.scene!;
    const drawn = model.nodes.reduce(
      (sum, each) => sum + (each.primitives.length * (each.instances?.length ?? 16)) / 16,
      0,
    );
    if (drawn > MAX_INSTANCES) throw fault('limit', MAX_INSTANCES, 'copies');
    checkRoom(mesh.scene!.batches.totals, { instances: drawn * mesh.count });
    const { pose, parts } = (this.player = ClipPlayer.of(mesh.scene!, loaded, clip));
    this.seek();
    this.switched = (clip?.channels ?? [])
      .filter(({ path }) => path === 'visible')
      .map(({ node }) => [node, pose.isVisible(node)]);
    if (leftHanded) this.base[10] = -1;
    if (mesh.values.fit) multiply(this.base, this.base, fitOf(model));

    model.nodes.forEach(({ primitives, instances }, index) => {
      if (!primitives.length || !pose.isVisible(index)) return;
      for (const primitive of primitives) {
        const {
          geometry = primitive.geometry,
          deformation,
          isRewritten,
        } = this.player.bend(index, primitive.geometry) ?? {};
        const atRest = primitive.variants?.get(variant!) ?? primitive.material;
        const source = atRest && parts.current(atRest);
        const { material, defaults } = materialFor(mesh, own, source, loaded);
        if (source !== atRest) {
          if (!this.looks.has(source!)) this.looks.set(source!, { key: materialKey(material), defaults: [] });
          this.looks.get(source!)!.defaults.push(defaults!);
        }
        if (primitive.oneSided && material.side === 'both') material.side = 'front';
        const joints = deformation?.joints;
        // Mirrored for a left-handed camera, faces turn the right way again. Mirrored by their joints, they do not.
        material.clockwise = leftHanded !== (!!joints && determinant(joints) < 0);
        if (material.factors?.thicknessFactor)
          material.nodeScale = Math.cbrt(Math.abs(determinant(pose.nodes[index].matrix)));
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
            modelNode: index,
            local: isPlain ? undefined : placement.local,
          });
        }
      }
    });
  }

  get outline(): ModelOutline {
    const { base, loaded, player } = this;
    const nodes = loaded.model.nodes.map(({ name, parent }, index) => ({
      name,
      parent,
      matrix: player.pose.nodes[index].matrix,
    }));
    return { format: loaded.format, base, nodes };
  }

  /** What the passing of time makes dirty. Where only skins, morphs and materials move, the instances stay in place. */
  get dirtyInTime(): number {
    return !this.player.pose.clip?.duration ? 0 : this.moving.length ? POSITION : REDRAW;
  }

  /** Follows the scene's time, and returns what else that makes dirty. */
  refresh(): number {
    const { mesh, looks, player } = this;
    this.seek();
    if (this.switched.some(([node, visible]) => player.pose.isVisible(node) !== visible)) return PRIMITIVES;
    for (const placement of this.moving) this.place(placement);
    if (!looks.size || mesh.scene!.sampling) return 0;
    for (const [source, look] of looks) {
      const { material, defaults } = materialFor(mesh, this.own, source, this.loaded);
      if (materialKey(material) !== look.key) return PRIMITIVES;
      for (const each of look.defaults) Object.assign(each, defaults);
    }
    return MATERIAL_DATA;
  }

  private seek(): void {
    const { time, sampling } = this.mesh.scene!;
    // A camera holds all of a motion's opening, so for it the whole clip plays in that time, however long or far.
    this.player.seek(sampling ? (time / OPENING) * (this.player.pose.clip?.duration ?? 0) : time);
  }

  private place({ local, node, instance }: Placement): void {
    multiply(local, this.base, node);
    if (instance) multiply(local, local, instance);
  }
}

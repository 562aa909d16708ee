import type { Clip } from '../formats/shared/model.js';
import type { Geometry } from '../geometry/geometry.js';
import { isLines } from '../geometry/primitives.js';
import { idOf, shared } from '../scene/identity.js';
import type { Deformation } from '../scene/material.js';
import type { Scene } from '../scene/scene.js';
import { boundsThrough, deformationOf, deformedPositions } from './deform.js';
import { timeIn } from './keyframes.js';
import type { LoadedModel } from './load.js';
import { PartPlayer } from './part-player.js';
import { ModelPose } from './pose.js';

export interface Bent {
  /** The model's geometry, with the bounds of its whole motion. */
  geometry: Geometry;
  deformation: Deformation;
  /** Lines are widened into new vertices, which the shader cannot bend, so their positions are rewritten instead. */
  isRewritten: boolean;
}

/** A model playing one clip on one scene's clock. Tags that agree on all three share it, and so draw together. */
export class ClipPlayer {
  readonly pose: ModelPose;
  readonly parts: PartPlayer;

  private time = 0;
  private readonly bent = new Map<string, Bent>();
  private readonly rewritten: [original: Geometry, bent: Bent][] = [];

  static of(scene: Scene, loaded: LoadedModel, clip?: Clip): ClipPlayer {
    const key = `player  ${idOf(loaded)} ${clip && [idOf(clip), idOf(scene)]}`;
    return shared(key, () => new ClipPlayer(loaded, clip));
  }

  private constructor({ model, readPart }: LoadedModel, clip?: Clip) {
    this.pose = new ModelPose(model, clip);
    this.parts = new PartPlayer(clip?.partChannels ?? [], readPart!);
    this.parts.seek(0);
  }

  seek(time: number): void {
    if (time === this.time || !this.pose.clip) return;
    this.pose.seek((this.time = time));
    this.parts.seek(timeIn(this.pose.clip, time));
    for (const [original, bent] of this.rewritten) this.rewrite(original, bent);
  }

  private rewrite(original: Geometry, { geometry, deformation }: Bent): void {
    geometry.positions = deformedPositions(original, deformation);
    geometry.version = this.pose.version;
  }

  /** How a geometry on a node is skinned or morphed, if it is. */
  bend(node: number, original: Geometry): Bent | undefined {
    const { pose } = this;
    const deformation = deformationOf(pose, node, original);
    if (!deformation) return;
    const key = `${node} ${idOf(original)}`;
    if (!this.bent.has(key)) {
      const isRewritten = isLines(original);
      const bounds = boundsThrough(pose.model, pose.clip, node, original);
      const geometry = { ...original, original: isRewritten ? undefined : original, bounds };
      const bent = { geometry, deformation, isRewritten };
      this.bent.set(key, bent);
      if (isRewritten) {
        this.rewritten.push([original, bent]);
        this.rewrite(original, bent);
      }
    }
    return this.bent.get(key);
  }
}

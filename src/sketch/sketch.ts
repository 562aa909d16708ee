import { defaultsOf } from '../elements/attribute.js';
import { GlMesh } from '../elements/tags/mesh.js';
import type { Frame } from '../render/frame.js';
import { drawPass } from '../render/pass.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import { EVERYTHING, MATERIAL_DATA, TRANSFORM } from '../scene/dirty.js';
import type { Material } from '../scene/material.js';
import { MeshNode } from '../scene/nodes.js';
import { Scene } from '../scene/scene.js';
import { USES_INSTANCE, type Formula } from '../values/value.js';
import type { Pen, Stroke } from './pen.js';

/** A mesh of the sketch, with one instance for each matrix of a stroke. */
class Mark {
  readonly node = new MeshNode(defaultsOf(GlMesh));
  private stroke?: Stroke;

  constructor() {
    const local: Formula = {
      length: 16,
      uses: USES_INSTANCE,
      run: ({ first, lanes }, out) => {
        const { matrices } = this.stroke!;
        for (let k = 0; k < lanes * 16; k++) out[k] = matrices[first * 16 + k];
        return 16;
      },
    };
    this.node.ownSource = {
      build: (_, own) => {
        const { geometry, style } = this.stroke!;
        const material: Material = {
          ...own,
          shading: 'unlit',
          depthTest: !style.onTop,
          hairlines: style.width === 0,
          clip: style.clip,
        };
        return [{ geometry, material, local }];
      },
    };
  }

  show(stroke: Stroke): void {
    const { node, stroke: old } = this;
    const { geometry, matrices, style } = (this.stroke = stroke);
    const alike =
      old?.geometry === geometry && old.matrices.length === matrices.length && old.style === style;
    const [red, green, blue, alpha = 1] = style.color;
    node.values.color = [red, green, blue, alpha];
    node.values.lineWidth = [style.width ?? 2];
    node.values.count = [matrices.length / 16];
    node.markDirty(alike ? TRANSFORM | MATERIAL_DATA : EVERYTHING);
  }
}

/** Helpers drawn over a picture. They are a scene of their own, so they stay out of stats, framing and shadows. */
export class Sketch {
  private readonly scene = new Scene();
  private readonly marks: Mark[] = [];
  private pen?: Pen;

  /** Draws what a pen holds. The same pen again costs no work on the CPU. */
  draw(frame: Frame, pen: Pen, chunks: ShaderChunk[] = []): void {
    const scene = this.sceneOf(pen);
    if (this.marks.length) drawPass({ ...frame, scene, lights: [], chunks });
  }

  sceneOf(pen: Pen): Scene {
    const { scene, marks } = this;
    if (pen !== this.pen) {
      const { strokes } = (this.pen = pen);
      for (const mark of marks.splice(strokes.length)) mark.node.attach();
      strokes.forEach((stroke, k) => {
        if (!marks[k]) (marks[k] = new Mark()).node.attach(scene);
        marks[k].node.order = k;
        marks[k].show(stroke);
      });
      scene.update();
    }
    return scene;
  }
}

/** The sketch that a map holds for a key, made on first use. */
export function sketchFor<K extends object>(sketches: WeakMap<K, Sketch>, key: K): Sketch {
  if (!sketches.has(key)) sketches.set(key, new Sketch());
  return sketches.get(key)!;
}

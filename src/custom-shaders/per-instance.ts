// A uniform whose formula has `i`, `n`, an index or chance in it differs from instance to instance. Its values go into a
// table, where each instance finds its own by its index.

import { paddedEntries, tableEntry, uploadTable } from '../gl/float-table.js';
import type { Program } from '../gl/program.js';
import { useTexture } from '../gl/texture.js';
import type { Frame } from '../render/frame.js';
import type { SceneNode } from '../scene/node.js';
import type { ShaderNode } from '../scene/nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from '../scene/read.js';
import type { Kind } from '../values/parse.js';
import { LANES, stepsOf, USES_INSTANCE, USES_TIME, type Numeric } from '../values/value.js';

/** A name in a formula, also after a factor, as in `2i`. One after `$` is an input, and one after `#` a colour. */
const NAME = /(?:^|[^\p{L}\p{M}\d_$#])\d*([\p{L}_][\p{L}\p{M}\d_]*)/gu;

export function differsByInstance(text: string, copyNames: string[] = []): boolean {
  const names = ['i', 'n', 'random', 'pick', ...copyNames].map((name) => name.toLowerCase());
  return [...text.matchAll(NAME)].some(([, name]) => names.includes(name.toLowerCase()));
}

/** `glsInstance` holds the index in two small parts, which rounding brings back exactly after interpolation. */
export const INSTANCE_INDEX = 'vec2(int(aIndex) & 1023, int(aIndex) >> 10)';

/** Each stage reads the table itself, so that a value is the same to the last bit at every pixel. */
export const READ_INSTANCE = /* glsl */ `
  uniform sampler2D glsInstanceValues;
  uniform float glsInstanceCount;
  vec4 glsOfInstance(int column) {
    int at = column * int(glsInstanceCount) + int(dot(round(glsInstance), vec2(1, 1024)));
    return ${tableEntry('glsInstanceValues', 'at')};
  }`;

export type UniformProperty = `uniform:${string}`;

interface Wrapped {
  formula: Numeric;
  uses: number;
  cost: number;
}

const wrappers = new WeakMap<Kind<Numeric>, Kind<Wrapped>>();

/** Only a mesh's own attributes may use `i`, so the formula is wrapped to keep that from the tag. */
export function perInstanceKind(kind: Kind<Numeric>): Kind<Wrapped> {
  if (!wrappers.has(kind))
    wrappers.set(kind, {
      read(text, names) {
        const formula = kind.read(text, names);
        return { formula, uses: (formula.uses ?? 0) & ~USES_INSTANCE, cost: stepsOf(formula) };
      },
    });
  return wrappers.get(kind)!;
}

const results = laneBuffer(4);

/** The values of one tag's per-instance uniforms: four numbers for each uniform and instance. */
export class InstanceTable {
  private data = new Float32Array();
  private filledFor: unknown[] = [];
  private version = 0;

  bind(program: Program, { gpu, scene }: Frame, node: ShaderNode, properties: UniformProperty[]): void {
    const mesh = node.parent!;
    const values = properties.map((property) => node.values[property] as Wrapped | null | undefined);
    const timed = values.some((value) => value && value.uses & USES_TIME);
    const state = [mesh.count, mesh.copies, scene.seedOf(node), timed && scene.time, ...values];
    if (state.some((part, k) => part !== this.filledFor[k])) this.fill(node, mesh, properties, values);
    this.filledFor = state;
    program.setTexture(
      'glsInstanceValues',
      useTexture(gpu, this).update(this.version, (gl) => uploadTable(gl, this.data, 4)),
    );
    program.set('glsInstanceCount', [mesh.count]);
  }

  private fill(
    node: SceneNode,
    mesh: SceneNode,
    properties: string[],
    values: (Wrapped | null | undefined)[],
  ): void {
    const { count } = mesh;
    const texels = count * values.length;
    const length = 4 * paddedEntries(texels);
    const data = (this.data = this.data.length === length ? this.data : new Float32Array(length));
    values.forEach((value, column) => {
      const formula = value?.formula ?? [0, 0, 0, 0];
      for (let first = 0, at = column * count * 4; first < count; first += LANES) {
        const scope = scopeFor(mesh, first, count);
        const stride = evaluateOn(node, properties[column], formula, scope, results);
        for (let lane = 0; lane < scope.lanes; lane++)
          for (let k = 0; k < 4; k++) data[at++] = k < formula.length ? results[lane * stride + k] : 1;
      }
    });
    this.version++;
  }
}

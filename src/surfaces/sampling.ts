import type { MeshNode } from '../scene/nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from '../scene/read.js';
import { evaluate } from '../values/evaluate.js';
import { LANES, type Formula, type Numeric } from '../values/value.js';

/** Where a value is wanted: u and v, x y z, or both, for each place. */
export interface Places {
  parameters?: Float64Array;
  positions?: Float64Array;
}

const results = laneBuffer(4);

/** A result that is not finite is a hole here, and no mistake. */
export const allowingHoles = (value: Numeric): Formula => ({
  length: value.length,
  uses: value.uses ?? 0,
  run(scope, out) {
    const stride = evaluate(value, scope, out);
    scope.notFinite = false;
    return stride;
  },
});

/** Evaluates one of a mesh's values at some places. Where those have no u and v, x and y stand in. */
export function sampleInto<Out extends Float32Array | Float64Array>(
  out: Out,
  mesh: MeshNode,
  name: string,
  value: Numeric,
  { parameters, positions }: Places,
): Out {
  const formula = allowingHoles(value);
  const size = value.length;
  const count = out.length / size;
  const [pairs, step] = parameters ? [parameters, 2] : [positions!, 3];
  for (let first = 0; first < count; first += LANES) {
    const scope = scopeFor(mesh);
    const { u, v, point } = scope;
    scope.step = 0;
    const lanes = (scope.lanes = Math.min(LANES, count - first));
    for (let lane = 0, at = first * step; lane < lanes; lane++, at += step) {
      u[lane] = pairs[at];
      v[lane] = pairs[at + 1];
    }
    for (let lane = 0, at = first * 3; positions && lane < lanes; lane++, at += 3) {
      point[lane] = positions[at];
      point[LANES + lane] = positions[at + 1];
      point[2 * LANES + lane] = positions[at + 2];
    }
    if (evaluateOn(mesh, name, formula, scope, results))
      out.set(results.subarray(0, lanes * size), first * size);
    else for (let k = 0; k < lanes * size; k++) out[first * size + k] = results[k % size];
  }
  return out;
}

export function sample(mesh: MeshNode, name: string, value: Numeric, places: Places): Float64Array {
  const count = places.parameters ? places.parameters.length / 2 : places.positions!.length / 3;
  return sampleInto(new Float64Array(count * value.length), mesh, name, value, places);
}

/** Clears the flag of each place at which `where` does not hold. */
export function keepWhere(kept: Uint8Array, mesh: MeshNode, where: Numeric, places: Places): void {
  const holds = sample(mesh, 'where', where, places);
  for (let k = 0; k < kept.length; k++) if (!holds[k]) kept[k] = 0;
}

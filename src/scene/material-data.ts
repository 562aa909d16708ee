import { POINTS, TRIANGLES } from '../geometry/geometry.js';
import { fault } from '../problems/fault.js';
import { LANES, USES_INSTANCE, USES_SURFACE, type Formula, type Numeric } from '../values/value.js';
import type { Batch, InstanceRange } from './batch.js';
import type { MaterialField } from './instance-buffer.js';
import { evaluateOn, isSet, laneBuffer, scopeFor } from './read.js';
import type { MaterialValues } from './values.js';

const WHITE = [1, 1, 1, 1];
/** `transmission` alone makes clear glass. */
const CLEAR: Partial<MaterialValues> = { color: WHITE, roughness: [0] };
const results = laneBuffer(4);

const INDEX: Formula = {
  length: 1,
  uses: USES_INSTANCE,
  run({ first, lanes }, out) {
    for (let lane = 0; lane < lanes; lane++) out[lane] = first + lane;
    return 1;
  },
};

/** A texture or vertex colours multiply a colour, which is then white unless it is set. */
function isMultiplied({ geometry, material }: Batch, name: keyof MaterialValues): boolean {
  if (name === 'color' && geometry.colors) return true;
  for (const { role } of material.textures) if (role === name) return true;
  return false;
}

function valueOf({ mesh, primitive, batch }: InstanceRange, name: keyof MaterialValues): Numeric {
  const own = mesh.values[name];
  if (!isSet(mesh, name))
    return (
      primitive.defaults?.[name] ??
      (isMultiplied(batch, name) ? WHITE : (batch.isGlass && CLEAR[name]) || own)
    );
  if (!(own.uses! & USES_SURFACE)) return own;
  // A colour that varies over a surface is in its vertices.
  if (mesh.source !== mesh.scene!.subjects.surfaces) mesh.flag('color result', fault('no-surface'));
  return WHITE;
}

function write(range: InstanceRange, field: MaterialField | 'opacity', name: string, value: Numeric): void {
  const { mesh, batch, start, count } = range;
  for (let first = 0; first < count; first += LANES) {
    const scope = scopeFor(mesh, first, count);
    const stride = evaluateOn(mesh, name, value, scope, results);
    if (field !== 'opacity') batch.instances.write(field, start + first, scope.lanes, results, stride);
    else if (batch.instances.fade(start + first, scope.lanes, results, stride)) batch.hasFaded = true;
  }
}

const CLASSIC_FIELDS = ['color', 'opacity', 'emissive', 'shininess', 'specular'] as const;
const PBR_FIELDS = ['color', 'opacity', 'emissive', 'metalness', 'roughness'] as const;

/** Writes the colours and sizes of a range's instances. */
export function writeMaterialData(range: InstanceRange): void {
  const { batch, start, count } = range;
  const { geometry, material, instances } = batch;
  for (const name of material.shading === 'pbr' ? PBR_FIELDS : CLASSIC_FIELDS)
    write(range, name, name, valueOf(range, name));
  if (material.shading === 'pbr')
    for (const name of material.ownFactors) write(range, name, name, valueOf(range, name));
  if (geometry.mode < TRIANGLES) {
    const name = geometry.mode === POINTS ? 'pointSize' : 'lineWidth';
    write(range, 'size', name, valueOf(range, name));
  }
  if (material.customShader)
    write(range, 'index', 'count', range.mesh.instance ? [range.mesh.instance] : INDEX);
  batch.variation = instances.variation(batch.variation, start, Math.min(start + count + 1, batch.count));
}

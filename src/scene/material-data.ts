import { POINTS, TRIANGLES } from '../geometry/geometry.js';
import { fault } from '../problems/fault.js';
import { LANES, USES_INSTANCE, USES_SURFACE, type Formula, type Numeric } from '../values/value.js';
import type { Batch, InstanceRange } from './batch.js';
import type { MaterialField } from './instance-buffer.js';
import { evaluateOn, isSet, laneBuffer, scopeFor } from './read.js';
import type { TextureBinding } from './texture.js';
import type { MaterialValues } from './values.js';

type Field = MaterialField | 'opacity';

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

const hasRole = (textures: TextureBinding[], name: string): boolean =>
  textures.some(({ role }) => role === name);

/** A texture or vertex colours multiply a colour, which is then white unless it is set. */
const isMultiplied = ({ geometry, material: { textures } }: Batch, name: keyof MaterialValues): boolean =>
  (name === 'color' && !!geometry.colors) || (textures.length > 0 && hasRole(textures, name));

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

function writeBlock(
  batch: Batch,
  field: Field,
  first: number,
  count: number,
  values: ArrayLike<number>,
  stride = 0,
): void {
  if (field !== 'opacity') batch.instances.write(field, first, count, values, stride);
  else if (batch.instances.fade(first, count, values, stride)) batch.hasFaded = true;
}

function write(range: InstanceRange, field: Field, name: string, value: Numeric): void {
  const { mesh, batch, start, count } = range;
  if (value.uses === undefined) return writeBlock(batch, field, start, count, value);
  for (let first = 0; first < count; first += LANES) {
    const scope = scopeFor(mesh, first, count);
    writeBlock(
      batch,
      field,
      start + first,
      scope.lanes,
      results,
      evaluateOn(mesh, name, value, scope, results),
    );
  }
}

const CLASSIC_FIELDS = ['color', 'opacity', 'emissive', 'shininess', 'specular'] as const;
const PBR_FIELDS = ['color', 'opacity', 'emissive', 'metalness', 'roughness'] as const;

/** Writes the colours and sizes of a range's instances. */
export function writeMaterialData(range: InstanceRange): void {
  const { batch, start, count } = range;
  const { geometry, material, instances } = batch;
  const writeField = (name: Field & keyof MaterialValues): void =>
    write(range, name, name, valueOf(range, name));
  if (material.shading === 'pbr') {
    PBR_FIELDS.forEach(writeField);
    material.ownFactors.forEach(writeField);
  } else CLASSIC_FIELDS.forEach(writeField);
  if (geometry.mode < TRIANGLES) {
    const name = geometry.mode === POINTS ? 'pointSize' : 'lineWidth';
    write(range, 'size', name, valueOf(range, name));
  }
  if (material.customShader)
    write(range, 'index', 'count', range.mesh.instance ? [range.mesh.instance] : INDEX);
  batch.variation = instances.variation(batch.variation, start, Math.min(start + count + 1, batch.count));
}

import { primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import { renderFeatures, type ShaderPart } from '../render/frame.js';
import { LOOK_SIZE, type Batch } from '../scene/batch.js';
import { MANY_TRIANGLES } from '../scene/content.js';
import { late } from '../scene/late.js';
import { toLinear } from '../scene/lights.js';

// Where all rows of a large batch have equal colours, the shader gets those as uniforms. The linker then drops
// their attributes and varyings, which would otherwise be fetched for each vertex and set up for each triangle.

/** The two halves of a look, as bits. The finish is the emissive and specular colours and the shininess. */
const COLOR = 1;
const FINISH = 2;

const look = new Float32Array(LOOK_SIZE);

const partFor = (steady: number): ShaderPart => ({
  id: `steady ${steady}`,
  fragmentHead: `uniform vec4 uLook[3];
${steady & COLOR ? '#define vColor uLook[0]' : ''}
${steady & FINISH ? '#define vEmissive uLook[1]\n#define vSpecular uLook[2]' : ''}
`,
  bindBatch(program, { looks, material }, { content }) {
    for (let k = 0; k < LOOK_SIZE; k++) {
      const isColor = k % 4 < 3 && (k < 8 || material.shading !== 'pbr');
      look[k] = isColor && content.gamma ? toLinear(looks.data[k]) : looks.data[k];
    }
    program.set('uLook', look);
  },
});

const PARTS = [undefined, ...[COLOR, FINISH, COLOR | FINISH].map(partFor)];

/** What has always been equal in a large batch. It only ever loses bits, so no change can cost a search of all rows. */
const steadiness = new WeakMap<Batch, number>();

const isLarge = ({ count, geometry, material }: Batch): boolean =>
  geometry.mode >= TRIANGLES &&
  count * primitiveCount(geometry) >= MANY_TRIANGLES &&
  !material.extras?.shader;

/** Takes from `steady` what differs between some row in a range and the row before it. */
function narrow(steady: number, { looks: { data }, count }: Batch, from: number, to: number): number {
  const end = Math.min(to, count) * LOOK_SIZE;
  for (let at = Math.max(from, 1) * LOOK_SIZE; steady && at < end; at += LOOK_SIZE)
    // The last number is read by the vertex shader alone.
    for (let k = 0; k < LOOK_SIZE - 1; k++)
      if (data[at + k] !== data[at + k - LOOK_SIZE]) steady &= k < 4 ? FINISH : COLOR;
  return steady;
}

function steadinessOf(batch: Batch): number {
  if (!steadiness.has(batch) && isLarge(batch))
    steadiness.set(batch, narrow(batch.geometry.colors ? FINISH : COLOR | FINISH, batch, 0, batch.count));
  return steadiness.get(batch) ?? 0;
}

late.afterLooks = ({ batch, row, end }) => {
  const before = steadiness.get(batch);
  const after = before && narrow(before, batch, row, row + end + 1);
  if (after !== before) steadiness.set(batch, after!);
  if (after !== before || (before === undefined && isLarge(batch))) batch.recipes = {};
};

renderFeatures.push({ shaderPart: (batch) => PARTS[steadinessOf(batch)] });

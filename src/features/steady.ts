import { primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import { renderFeatures, type ShaderPart } from '../render/frame.js';
import { LOOK_SIZE } from '../scene/batch.js';
import { toLinear } from '../scene/lights.js';

/** Below this, another program costs more than it saves. */
const LEAST_TRIANGLES = 20_000;

const look = new Float32Array(LOOK_SIZE);

const partFor = (vertexColors: boolean): ShaderPart => ({
  id: `steady ${vertexColors}`,
  fragmentHead: `uniform vec4 uLook[3];
#define vEmissive uLook[1]
#define vSpecular uLook[2]
${vertexColors ? '' : '#define vColor uLook[0]'}
`,
  bindBatch(program, { looks, material }, { content }) {
    for (let k = 0; k < LOOK_SIZE; k++) {
      const isColor = k % 4 < 3 && (k < 8 || material.shading !== 'pbr');
      look[k] = isColor && content.gamma ? toLinear(looks.data[k]) : looks.data[k];
    }
    program.set('uLook', look);
  },
});

const PARTS = [partFor(false), partFor(true)];

/**
 * A large mesh that is alone in its batch gets its colours as uniforms. The linker then drops three varyings,
 * which the rasteriser would otherwise set up for every triangle.
 */
renderFeatures.push({
  shaderPart: ({ count, geometry, material }) =>
    count === 1 &&
    geometry.mode >= TRIANGLES &&
    primitiveCount(geometry) >= LEAST_TRIANGLES &&
    !material.extras?.shader &&
    PARTS[+!!geometry.colors],
});

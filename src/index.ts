import { provideSubjects } from './elements/subjects.js';
import { GlAxes } from './elements/tags/axes.js';
import { GlArrow, GlMatrix, GlProbe, GlSlider, GlView } from './elements/tags/classroom.js';
import { GlLet, GlOutput } from './elements/tags/formulas.js';
import { GlGroup } from './elements/tags/group.js';
import { GlHandle } from './elements/tags/handle.js';
import { GlLabel } from './elements/tags/label.js';
import { GlLight } from './elements/tags/light.js';
import { GlMesh } from './elements/tags/mesh.js';
import { GlScene } from './elements/tags/scene.js';
import { GlShader } from './elements/tags/shader.js';
import { GlStep, GlSteps } from './elements/tags/steps.js';
import { GlTexture } from './elements/tags/texture.js';
import { subjectLoaders } from './subjects.js';

export {
  GlArrow,
  GlAxes,
  GlGroup,
  GlHandle,
  GlLabel,
  GlLet,
  GlLight,
  GlMatrix,
  GlMesh,
  GlOutput,
  GlProbe,
  GlScene,
  GlShader,
  GlSlider,
  GlStep,
  GlSteps,
  GlTexture,
  GlView,
};
export type { NumberInput, SwitchInput, VectorInput } from './elements/attribute.js';
export type { Problem } from './elements/problem-log.js';
export type { BlobOptions } from './elements/slots.js';
export type { MeshMatrices } from './elements/tags/mesh.js';
export type { Hit, Stats } from './elements/tags/scene.js';

/** Containers come first, so that each tag finds those around it already defined. */
const tags = {
  scene: GlScene,
  group: GlGroup,
  axes: GlAxes,
  mesh: GlMesh,
  light: GlLight,
  texture: GlTexture,
  shader: GlShader,
  arrow: GlArrow,
  label: GlLabel,
  handle: GlHandle,
  slider: GlSlider,
  view: GlView,
  matrix: GlMatrix,
  probe: GlProbe,
  let: GlLet,
  output: GlOutput,
  steps: GlSteps,
  step: GlStep,
};

provideSubjects(subjectLoaders);

// On a server there is nothing to define. On a page with a second copy of the script, the first one serves.
if (typeof document !== 'undefined' && !customElements.get('gl-scene')) {
  // It came with Safari 15.4 and Firefox 104, the oldest that can draw a scene.
  if ('findLast' in [])
    for (const [name, type] of Object.entries(tags)) customElements.define(`gl-${name}`, type);
  else import('./outdated/index.js').then(({ defineStandIns }) => defineStandIns());
}

// What an author cannot guess, and needs for labels and steps: points on the model, and where the camera stands.
import type { GlMesh, GlScene } from '../../src/index.js';
import { byId } from '../playground/shared/dom.js';

/** A point to a thousandth of the camera's distance, or better. */
function written(point: number[], { camera: { eye, target } }: GlScene): string {
  const away = Math.hypot(...eye.map((part, k) => part - target[k]));
  const digits = Math.min(20, Math.max(0, Math.ceil(3 - Math.log10(away))));
  return point.map((part) => +part.toFixed(digits)).join(' ');
}

const labelsIn = (scene: GlScene): Element[] => [...scene.querySelectorAll('gl-label')];

export function addLabel(scene: GlScene, point: number[]): void {
  const label = document.createElement('gl-label');
  label.setAttribute('position', written(point, scene));
  label.textContent = `Label ${labelsIn(scene).length + 1}`;
  scene.append(label);
}

export function removeLabels(scene: GlScene): void {
  for (const label of labelsIn(scene)) label.remove();
}

export const labelMarkup = (scene: GlScene): string[] =>
  labelsIn(scene).map(
    (label) =>
      `  <gl-label position="${label.getAttribute('position')}">\n    ${label.textContent}</gl-label>`,
  );

/** The attributes that keep the present view, where that is asked for. They would overrule a camera of the model. */
export function viewMarkup(scene: GlScene, mesh: GlMesh): string {
  const keep = byId<HTMLInputElement>('view');
  keep.disabled = mesh.hasAttribute('camera');
  if (!keep.checked || keep.disabled) return '';
  const { eye, target } = scene.camera;
  return `\n    eye="${written(eye, scene)}"\n    target="${written(target, scene)}"`;
}

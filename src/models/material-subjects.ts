import type { SubjectName } from '../elements/slots.js';
import type { Model } from '../formats/shared/model.js';
import { materialsOf } from './materials.js';

/** The subjects that draw a model's materials. */
export function subjectsFor(model: Model): SubjectName[] {
  const subjects = new Set<SubjectName>();
  for (const material of materialsOf(model)) if (material.shading === 'pbr') subjects.add('pbr');
  return [...subjects];
}

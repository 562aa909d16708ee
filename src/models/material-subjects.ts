import type { SubjectName } from '../elements/slots.js';
import type { FactorName } from '../formats/shared/factors.js';
import type { Model } from '../formats/shared/model.js';
import { materialsOf } from './materials.js';

/** The subjects that extensions need beside `pbr`, by one of their factors. */
const BY_FACTOR: Partial<Record<FactorName, SubjectName>> = {
  transmissionFactor: 'glass',
  clearcoatFactor: 'layers',
  sheenColorFactor: 'layers',
  iridescenceFactor: 'layers',
  anisotropyStrength: 'layers',
};

/** The subjects that draw a model's materials. */
export function subjectsFor(model: Model): SubjectName[] {
  const subjects = new Set<SubjectName>();
  for (const material of materialsOf(model)) {
    if (material.shading === 'pbr') subjects.add('pbr');
    for (const name in material.factors) subjects.add(BY_FACTOR[name as FactorName] ?? 'pbr');
  }
  return [...subjects];
}

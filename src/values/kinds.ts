export { color } from './color.js';
export { effectList } from './effects.js';
export { environment } from './environment.js';
export { equations, inequalities, region } from './equation.js';
export { fog } from './fog.js';
export { angles, grid, length, number, numberList, stepSize, vector } from './numeric.js';
export { space } from './space.js';
export { transformList } from './transform.js';
export {
  choice,
  condition,
  indexNames,
  keyword,
  keywords,
  lettering,
  tableSource,
  text,
  toggle,
  turnRate,
} from './words.js';

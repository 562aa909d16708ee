export { color } from './color.js';
export { effectList } from './effects.js';
export { environment } from './environment.js';
export { fog } from './fog.js';
export { angles, length, number, numberList, stepSize, vector } from './numeric.js';
export { space } from './space.js';
export { transformList } from './transform.js';
export { keyword, keywords, text, toggle } from './words.js';

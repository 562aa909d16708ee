// What few textures need, as one subject.
export { mipLevels } from './mip-levels.js';
export { repaint } from './repaint.js';

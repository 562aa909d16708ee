import type { GlViewer } from '../elements/viewer.js';
import { handlingOf } from './handling.js';

export default { attach: ({ viewport }: GlViewer): void => void handlingOf(viewport) };

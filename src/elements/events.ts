import type { Problem } from './problem-log.js';
import type { GlViewer } from './viewer.js';

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-frame': CustomEvent<{ time: number }>;
    'gl-camera': CustomEvent<GlViewer['camera']>;
    'gl-problem': CustomEvent<Problem>;
  }
}

import { screens } from '../stage/loop.js';
import type { Viewport } from './viewport.js';

/** The viewports of all scenes and views that are in the page. */
export const allViewports = (): Viewport[] => [...screens] as Viewport[];

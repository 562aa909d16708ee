import type { Subjects } from '../elements/slots.js';
import type { GlScene } from '../elements/tags/scene.js';
import ar from './ar.js';
import { Bar } from './bar.js';
import fullscreen from './fullscreen.js';
import reset from './reset.js';
import save from './save.js';
import vr from './vr.js';

export default {
  attach: (tag) => void new Bar(tag as GlScene, { fullscreen, reset, save, ar: ar(), vr: vr() }),
} satisfies Subjects['buttons'];

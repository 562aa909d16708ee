import type { Subjects } from '../elements/slots.js';
import type { GlViewer } from '../elements/viewer.js';
import { frameCrowd } from './crowd.js';
import { EmptyWatch } from './empty-watch.js';
import { nearestDepth } from './nearest-depth.js';

// A close look at what a camera sees. The first script loads it only for a picture that its boxes leave in doubt.

function attach({ viewport, driver }: GlViewer): void {
  viewport.observers.add(new EmptyWatch(viewport));
  if (driver) driver.scene.cameraVersion++;
  viewport.invalidate();
}

export default { attach, frameCrowd, nearestDepth } satisfies Subjects['visibility'];

import type { GlCopied } from '../elements/copied.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Viewport } from '../elements/viewport.js';
import { TableController } from './controller.js';
import { showRowsOn } from './row-card.js';

const served = new WeakSet<SceneDriver | Viewport>();

const isFirstTime = (each: SceneDriver | Viewport): boolean => !served.has(each) && !!served.add(each);

function attach(tag: GlCopied): void {
  new TableController(tag);
  tag.addController({
    hostUpdated() {
      const { driver } = tag;
      // Views may join the scene at any time.
      if (driver && isFirstTime(driver))
        driver.watchers.add(() =>
          driver.owner.viewports.forEach((each) => isFirstTime(each) && showRowsOn(each)),
        );
    },
  });
}

export default { attach };

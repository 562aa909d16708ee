import { shownParent } from '../elements/dom.js';
import type { GlElement } from '../elements/element.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Viewport } from '../elements/viewport.js';
import { Links } from './links.js';
import { pick } from './pick.js';
import { Relay } from './relay.js';

const relayed = new WeakSet<Viewport>();
const watched = new WeakSet<SceneDriver>();
const linksOf = new WeakMap<SceneDriver, Links>();

function listenOn(driver: SceneDriver): void {
  if (watched.has(driver)) return;
  watched.add(driver);
  // Views may join the scene at any time.
  const watcher = (): void => {
    for (const viewport of driver.owner.viewports)
      if (!relayed.has(viewport)) {
        relayed.add(viewport);
        new Relay(viewport);
      }
  };
  driver.watchers.add(watcher);
  watcher();
}

function update(element: GlElement): void {
  const { driver } = element;
  if (!driver) return;
  listenOn(driver);
  for (let up: Element | undefined = element; up && up !== driver.element; up = shownParent(up))
    if (up instanceof HTMLAnchorElement) {
      if (!linksOf.has(driver)) linksOf.set(driver, new Links(driver.viewport));
      linksOf.get(driver)!.admit(up);
    }
}

/** One tag that is listened to is enough to have its whole scene relay events. */
function attach(element: GlElement): void {
  element.addController({ hostUpdated: () => update(element) });
  update(element);
}

export default { attach, pick };

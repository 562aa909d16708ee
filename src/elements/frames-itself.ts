import type { Viewport } from './viewport.js';

/** Whether a viewport's camera is automatic. A view with no eye of its own has the scene's. */
export const framesItself = ({ element, driver }: Viewport): boolean =>
  !driver?.scene.lookThrough &&
  element.node.values.controls !== 'look' &&
  [element.node, driver?.root].every((node) => node && !node.values.eye && !node.values.viewMatrix);

import type { SceneDriver } from '../../elements/scene-driver.js';
import type { GlView } from '../../elements/tags/classroom.js';
import type { TransformNode } from '../../scene/nodes.js';
import { onlyOneNear, Reference } from '../../widgets/reference.js';
import { ViewCamera } from './camera.js';
import { drawFrustum } from './frustum.js';
import { ViewLayout } from './layout.js';

function attach(view: GlView): void {
  const { viewport } = view;
  const layout = new ViewLayout(view);
  let shown: SceneDriver | undefined;
  new Reference(view, {
    attribute: 'for',
    tags: ['scene'],
    unnamed: () => onlyOneNear(view, 'gl-scene'),
    changed(target) {
      shown?.owner.viewports.delete(viewport);
      shown?.watchers.delete(layout.inherit);
      shown = target?.driver;
      viewport.cameraState.framed = undefined;
      if (view.isConnected) view.join(true, shown);
      shown?.owner.viewports.add(viewport);
      shown?.watchers.add(layout.inherit);
      if (viewport.visible) shown?.want();
      // A picture of a scene that has gone would be a wrong one.
      if (!shown && view.isConnected && viewport.started) viewport.presenter.clear();
      viewport.invalidate();
    },
  });
  const subject = new Reference(view, {
    attribute: 'subject',
    tags: ['mesh', 'group'],
    changed: () => viewport.invalidate(),
  });
  viewport.rig = new ViewCamera(view, () => subject.target?.node as TransformNode | undefined);
  view.addController(layout);
}

export default { attach, draw: drawFrustum };

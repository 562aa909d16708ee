import type { GlElement } from '../elements/element.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlLabel } from '../elements/tags/classroom.js';
import type { GlHandle } from '../elements/tags/handle.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import type { ViewportObserver } from '../elements/viewport.js';
import labels from '../labels/label.js';
import { fault } from '../problems/fault.js';
import { axesOf } from '../scene/axes-node.js';
import { POSITION } from '../scene/dirty.js';
import { numbers } from '../scene/read.js';
import { Reference } from '../widgets/reference.js';
import { Drag } from './drag.js';
import { ALL_AXES, AXIS_NAMES, Freedom } from './freedom.js';
import { listenToKeys } from './keys.js';
import { Knob } from './knob.js';
import { HandlePoint } from './point.js';

/** A point that moves what it depends on gets this many tries to come to rest. */
const MAX_ROUNDS = 4;

function check({ tag, mesh }: HandlePoint): void {
  const { min, max } = new Freedom(tag.node, 'ranges');
  const axis = ALL_AXES.find((each) => min[each] > max[each]);
  tag.report(
    'max range',
    axis !== undefined && fault('handle-range', AXIS_NAMES[axis], min[axis], max[axis]),
  );
  tag.report('step size', !!numbers(tag.node, 'step')?.some((size) => size <= 0) && fault('slider-step'));
  tag.report('on scene', !!mesh?.driver && mesh.driver !== tag.driver && fault('handle-elsewhere'));
}

function attach(tag: GlHandle): void {
  const { node } = tag;
  const point = new HandlePoint(tag);
  // It is pinned to its point as a label is.
  labels.attach(tag as GlElement as GlLabel);
  const knob = new Knob(point);
  const drag = new Drag(point, knob);
  listenToKeys(point, knob);
  tag.focus = (options) => knob.focus(undefined, options);
  tag.settle = () => {
    const position = point.settle();
    if (`${position}` === `${node.values.position}`) return position;
    node.set('position', position, POSITION);
    tag.requestUpdate();
    return position;
  };
  tag.announce();

  new Reference(tag, {
    attribute: 'on',
    tags: ['mesh'],
    isNeeded: () => false,
    changed(mesh) {
      point.mesh = mesh as GlMesh | undefined;
      tag.driver?.invalidate();
    },
  });

  let driver: SceneDriver | undefined;
  /** The version of the scene in which its point found no rest. */
  let gaveUpAt: number | undefined;
  const follow = (): void => {
    const { scene } = driver!;
    scene.landmarks[node.shown && node.count && !axesOf(node) ? 'add' : 'delete'](node);
    if (gaveUpAt === scene.version) return;
    let isAtRest = false;
    for (let round = 0; round < MAX_ROUNDS && !isAtRest; round++) {
      const before = tag.point;
      tag.announce();
      scene.update();
      isAtRest = tag.point === before;
    }
    gaveUpAt = isAtRest ? undefined : scene.version;
    tag.report('value circle', !isAtRest && fault('restless-handle'));
  };
  // Off the screen a scene is not brought up to date, and yet the page may show the handle's numbers.
  const observer: ViewportObserver = {
    invalidated() {
      if (point.mesh && !driver!.viewport.visible) queueMicrotask(() => driver?.sync());
    },
  };
  const enrol = (): void => {
    if (driver === tag.driver) return;
    driver?.scene.landmarks.delete(node);
    driver?.followers.delete(follow);
    driver?.viewport.observers.delete(observer);
    driver = tag.driver;
    driver?.followers.add(follow);
    driver?.viewport.observers.add(observer);
  };
  enrol();
  tag.addController({
    hostDisconnected: () => drag.cancel(),
    hostUpdated() {
      enrol();
      check(point);
      knob.show();
    },
  });
}

export default { attach };

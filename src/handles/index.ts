import type { GlHandle } from '../elements/tags/handle.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import { pin } from '../labels/pins.js';
import { fault } from '../problems/fault.js';
import { POSITION } from '../scene/dirty.js';
import { numbers } from '../scene/read.js';
import { Reference } from '../widgets/reference.js';
import { Drag } from './drag.js';
import { ALL_AXES, AXIS_NAMES, Freedom } from './freedom.js';
import { listenToKeys } from './keys.js';
import { Knob } from './knob.js';
import { HandlePoint } from './point.js';
import { Settling } from './settling.js';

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
  pin(tag);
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

  tag.addController(new Settling(point));
  tag.addController({
    hostDisconnected: () => drag.cancel(),
    hostUpdated() {
      check(point);
      knob.show();
    },
  });
}

export default { attach };

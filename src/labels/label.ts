import { tagOf } from '../elements/element.js';
import type { Subjects } from '../elements/slots.js';
import { distanceForLabels } from './label-room.js';
import { pin, pinnedIn } from './pins.js';

export default {
  attach: pin,
  distanceFor: (scene, lens, framing) =>
    distanceForLabels(pinnedIn(tagOf(scene.root!)!.driver!), lens, framing),
} satisfies Subjects['label'];

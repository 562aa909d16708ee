import type { Subjects } from '../elements/slots.js';
import { contextForDevice } from './context.js';
import { Immersion } from './immersion.js';

export default {
  async immerse(driver, session, isAr) {
    const [room, viewer, gl] = await Promise.all([
      session.requestReferenceSpace('local'),
      session.requestReferenceSpace('viewer'),
      contextForDevice(),
    ]);
    await new Immersion(driver, session, room, viewer, isAr).run(gl);
  },
} satisfies Subjects['xr'];

// Stands in for a driver that links in the background, for as long as a test says. Import it before any scene is made.
import { spy } from '../stage/watch.js';

const GL = WebGL2RenderingContext.prototype;
const COMPLETION_STATUS = 0x91b1;
const { getExtension, getProgramParameter } = GL;

const busy = new Set();
/** `started` and `asked` for each link and each question about one, and `stalled` for each call that would wait. */
export const events = [];

GL.getExtension = function (name) {
  return name === 'KHR_parallel_shader_compile'
    ? { COMPLETION_STATUS_KHR: COMPLETION_STATUS }
    : getExtension.call(this, name);
};
GL.getProgramParameter = function (program, name) {
  if (name === COMPLETION_STATUS) return (events.push('asked'), !busy.has(program));
  if (busy.has(program)) events.push('stalled');
  return getProgramParameter.call(this, program, name);
};
for (const name of ['useProgram', 'getUniformLocation', 'getActiveUniform', 'getProgramInfoLog'])
  spy(GL, name, { before: (_, program) => busy.has(program) && events.push('stalled') });

let holding = false;
spy(GL, 'linkProgram', {
  before(_, program) {
    events.push('started');
    if (holding) busy.add(program);
  },
});

/** From now on no link ends by itself. */
export function holdLinks() {
  holding = true;
  events.length = 0;
}

/** Ends the links so far. */
export const endLinks = () => busy.clear();

export function stopHolding() {
  holding = false;
  endLinks();
}

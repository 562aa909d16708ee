import { expect, mountAll, ready } from '../support/index.js';
import { contexts, frames, record, spy, useManualClock } from '../stage/watch.js';

const ALLOCATIONS =
  `bufferData texStorage2D texStorage3D texImage2D renderbufferStorage renderbufferStorageMultisample
  createFramebuffer linkProgram`.split(/\s+/);

/** The canvases that are resized and the GPU storage that is made while `body` runs. */
async function allocationsIn(body) {
  const made = new Set();
  const undo = ALLOCATIONS.map((name) =>
    spy(WebGL2RenderingContext.prototype, name, { before: () => made.add(name) }),
  );
  for (const { prototype, name } of [HTMLCanvasElement, self.OffscreenCanvas].filter(Boolean))
    for (const side of ['width', 'height']) {
      const original = Object.getOwnPropertyDescriptor(prototype, side);
      Object.defineProperty(prototype, side, {
        set(value) {
          made.add(`${name}.${side}`);
          original.set.call(this, value);
        },
      });
      undo.push(() => Object.defineProperty(prototype, side, original));
    }
  try {
    await body();
  } finally {
    for (const each of undo) each();
  }
  return [...made];
}

const TURNING = '<gl-mesh rotation="0 30*t 0"></gl-mesh>';
const scene = (width, height, content = TURNING, more = '') =>
  `<gl-scene width="${width}" height="${height}" style="float:left" ${more}>${content}</gl-scene>`;

describe('a steady frame resizes and allocates nothing', () => {
  const step = useManualClock();
  // Each test's clock starts well past the last one's, so that no earlier picture still has a claim on the buffer.
  let headStart = 0;
  beforeEach(() => {
    step((headStart += 10_000));
    Object.defineProperty(document.timeline, 'currentTime', {
      get: () => performance.now(),
      configurable: true,
    });
  });
  afterEach(() => delete document.timeline.currentTime);

  for (const [name, html] of Object.entries({
    'one scene': scene(100, 80),
    'three sizes at pixel ratio 2': [
      [400, 200],
      [60, 250],
      [50, 40],
    ]
      .map((size) => scene(...size, TURNING, 'resolution="2"'))
      .join(''),
    'effects at two sizes':
      scene(90, 70, TURNING, 'effects="bloom"') + scene(50, 80, TURNING, 'effects="blur edges"'),
    'a blur that swells and shrinks': scene(60, 40, TURNING, 'effects="blur(8 + 7*sin(20*t))"'),
    'shadows and see-through copies': scene(
      90,
      70,
      `<gl-light shadow></gl-light><gl-mesh shape="plane" rotation="-90 0 0" scale="9"></gl-mesh>
       <gl-mesh count="5" opacity="0.5" position="i/2 1 sin(t+i)" rotation="0 30*t 0"></gl-mesh>`,
    ),
    'a slower scene as a texture':
      scene(64, 64, TURNING, 'id="inner" hidden max-fps="7" effects="vignette"') +
      scene(90, 70, '<gl-mesh rotation="0 30*t 0"><gl-texture src="#inner"></gl-texture></gl-mesh>'),
    'a probe of a scene off the screen': `<gl-probe for="probed"></gl-probe><div style="height:5000px"></div>
      ${scene(90, 70, '<gl-mesh id="probed" rotation="0 30*t 0"></gl-mesh>', 'effects="vignette"')}${scene(9, 9, TURNING, '').replace('float:left', 'position:fixed;top:0')}`,
  }))
    it(name, async () => {
      const page = await mountAll(html);
      await frames(2);
      const run = (count) => {
        while (count--) step(40);
      };
      run(10);
      const drawn = record(page.querySelector('gl-scene:not([hidden])'), 'gl-frame');
      expect(await allocationsIn(() => run(8))).to.deep.equal([]);
      expect(drawn).to.have.length(8);
    });

  it('still pictures of two sizes, changed by a script', async () => {
    const page = await mountAll(
      scene(300, 200, '<gl-mesh></gl-mesh>') + scene(40, 250, '<gl-mesh></gl-mesh>'),
    );
    const made = await allocationsIn(async () => {
      for (let k = 1; k < 6; k++) {
        step(300);
        for (const mesh of page.querySelectorAll('gl-mesh')) mesh.rotation = [0, k, 0];
        await ready(page);
      }
    });
    expect(made).to.deep.equal([]);
  });

  it('two sizes on a device that takes seconds for a frame', async () => {
    await mountAll(scene(200, 50) + scene(40, 150));
    await frames(2);
    const run = () => [1, 2, 3].forEach(() => step(1500));
    run();
    expect(await allocationsIn(run)).to.deep.equal([]);
  });

  it('gives back the room of a large scene that has stopped', async () => {
    await mountAll(
      scene(500, 400, '<gl-mesh></gl-mesh>', 'resolution="1"') + scene(50, 40, TURNING, 'resolution="1"'),
    );
    for (let k = 0; k < 3; k++) step(600);
    const { width, height } = contexts.at(-1).canvas;
    expect([width, height]).to.deep.equal([50, 40]);
  });
});

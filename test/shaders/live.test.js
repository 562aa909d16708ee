import {
  at,
  BLUE,
  expect,
  expectColor,
  expectProblem,
  front,
  FRONT,
  GREEN,
  imageOf,
  insert,
  nextPicture,
  plane,
  RED,
  WHITE,
} from './support.js';

const screen = (src, attributes = 'scale="2"') =>
  plane(`<gl-texture src="${src}"></gl-texture>`, `shading="unlit" ${attributes}`);
const TOP_HALF = plane('', 'shading="unlit" color="red" scale="4" position="0 2 0"');

function fill(canvas, color, height = canvas.height) {
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, canvas.width, height);
}

describe('a texture from an element', () => {
  it('follows a canvas on every frame, upright, with its holes', async () => {
    const canvas = insert('<canvas id="source" width="30" height="20" hidden></canvas>').firstChild;
    fill(canvas, 'red', 10);
    const scene = await front(screen('#source'), 'background="blue"');
    expect([at(scene, 0, 0.5), at(scene, 0, -0.5)]).to.eql([RED, BLUE]);
    canvas.width = 64;
    fill(canvas, 'lime');
    await nextPicture(scene);
    expectColor(at(scene, 0, -0.5), GREEN);
  });

  it('follows an image, and gives way to a file', async () => {
    const image = insert(`<img id="source" src="${imageOf([['red']])}" hidden>`).firstChild;
    const scene = await front(screen('#source'));
    expectColor(at(scene, 0, 0), RED);
    image.src = imageOf([['lime']]);
    await scene.ready;
    expectColor(at(scene, 0, 0), GREEN);
    scene.querySelector('gl-texture').src = imageOf([['blue']]);
    await scene.ready;
    expectColor(at(scene, 0, 0), BLUE);
  });

  it('binds when the id appears, and says what is wrong until then', async () => {
    const other = insert('<canvas id="sourc"></canvas><p id="text"></p>').firstChild;
    const scene = await front(screen('#source') + screen('#text', 'position="9 0 0"'));
    expect(expectProblem(scene, 'unknown-source').message).to.include('"#sourc"');
    expect(expectProblem(scene, 'live-source').message).to.include('<p>');
    fill(other, 'lime');
    other.id = 'source';
    await scene.ready;
    expectColor(at(scene, 0, 0), GREEN);
    expect(scene.problems).to.have.length(1);
  });

  it('explains a tainted canvas, and draws the rest', async () => {
    const canvas = insert('<canvas id="source"></canvas>').firstChild;
    const scene = await front(screen('#source', 'color="red"'));
    // The test server under its other name is another origin.
    const image = Object.assign(new Image(), {
      src: `http://localhost:${location.port}/test/shaders/dot.svg`,
    });
    await image.decode();
    canvas.getContext('2d').drawImage(image, 0, 0);
    await scene.ready;
    expect(expectProblem(scene, 'live-tainted').message).to.include('crossorigin');
    expectColor(at(scene, 0, 0), RED);
  });
});

describe('a video as a texture', () => {
  // One second each of red, green and blue.
  const VIDEO = '/test/shaders/colors.webm';
  const address = async () => {
    const bytes = new Uint8Array(await (await fetch(VIDEO)).arrayBuffer());
    return `data:video/webm;base64,${btoa(String.fromCharCode(...bytes))}`;
  };

  it("shows a file at the scene's time, looping", async () => {
    const scene = await front(screen(await address()), 'paused');
    for (const [time, color] of [
      [0, RED],
      [2.5, BLUE],
      [4.5, GREEN],
    ]) {
      scene.time = time;
      await scene.ready;
      expectColor(at(scene, 0, 0), color, 6);
    }
  });

  it('plays a file by itself', async () => {
    const scene = await front(screen(await address()), 'time="0.8"');
    while (at(scene, 0, 0)[1] < 200) await nextPicture(scene);
    expectColor(at(scene, 0, 0), GREEN, 6);
  });

  it('follows a <video>', async () => {
    const video = insert(`<video id="source" src="${await address()}" muted></video>`).firstChild;
    const scene = await front(screen('#source'));
    expectColor(at(scene, 0, 0), RED, 6);
    video.currentTime = 1.5;
    await scene.ready;
    expectColor(at(scene, 0, 0), GREEN, 6);
  });

  describe('that the browser holds back, as iOS does', () => {
    const { setTimeout } = window;
    const MEDIA = HTMLMediaElement.prototype;
    let timers, release;
    /** Lets no video load until this method of it is called. */
    function holdUntil(method) {
      const { set } = Object.getOwnPropertyDescriptor(MEDIA, 'src');
      const video = HTMLVideoElement.prototype;
      Object.defineProperty(video, 'src', {
        configurable: true,
        set(src) {
          release = () => this.hasAttribute('src') || set.call(this, src);
        },
      });
      video[method] = function () {
        release();
        return MEDIA[method]?.call(this);
      };
    }
    const runTimer = async (ms) => {
      while (!timers.has(ms)) await new Promise((resolve) => setTimeout(resolve));
      timers.get(ms)();
    };
    beforeEach(() => {
      timers = new Map();
      window.setTimeout = (run, ms) =>
        ms === 1000 || ms === 10_000 ? void timers.set(ms, run) : setTimeout(run, ms);
    });
    afterEach(() => {
      window.setTimeout = setTimeout;
      for (const name of ['src', 'load', 'play', 'never']) delete HTMLVideoElement.prototype[name];
    });

    it('is asked to load', async () => {
      holdUntil('load');
      expectColor(at(await front(screen(await address()), 'paused'), 0, 0), RED, 6);
    });

    it('is asked to play, if that is not enough', async () => {
      holdUntil('play');
      const shown = front(screen(await address()), 'paused');
      await runTimer(1000);
      expectColor(at(await shown, 0, 0), RED, 6);
    });

    it('is not waited for without end, and still shows when it comes', async () => {
      holdUntil('never');
      const shown = front(screen(await address(), 'color="white"'), 'paused');
      await runTimer(10_000);
      const scene = await shown;
      expectProblem(scene, 'video-stalled');
      expectColor(at(scene, 0, 0), WHITE);
      release();
      while (at(scene, 0, 0)[1] > 6) await nextPicture(scene);
      await scene.ready;
      expect([at(scene, 0, 0)[0] > 240, scene.problems]).to.eql([true, []]);
    });
  });

  it('tells a missing file from a broken one', async () => {
    expectProblem(await front(screen('/no-such.mp4')), 'http-status');
    expectProblem(await front(screen('data:video/mp4;base64,AAAA')), 'not-a-video');
  });
});

describe('a scene as a texture', () => {
  for (const [where, attributes] of Object.entries({
    'on the screen': '',
    hidden: 'hidden',
    'far below': 'style="position:absolute;top:9000px"',
  }))
    it(`is upright and live when it is ${where}`, async () => {
      const scene = insert(`<gl-scene ${FRONT}>${screen('#source')}</gl-scene>`).firstChild;
      const source = insert(
        `<gl-scene id="source" ${FRONT} ${attributes} background="blue">${TOP_HALF}</gl-scene>`,
      ).firstChild;
      await scene.ready;
      expect([at(scene, 0, 0.5), at(scene, 0, -0.5)]).to.eql([RED, BLUE]);
      source.firstChild.color = 'lime';
      await nextPicture(scene);
      expectColor(at(scene, 0, 0.5), GREEN);
    });

  it("waits for a hidden scene's files and shows its effects", async () => {
    const file = URL.createObjectURL(await (await fetch(imageOf([['lime']]))).blob());
    insert(`<gl-scene id="source" hidden effects="grayscale" ${FRONT}>${screen(file)}</gl-scene>`);
    expectColor(at(await front(screen('#source')), 0, 0), [182, 182, 182]);
  });

  it("runs a hidden scene's clock", async () => {
    insert(
      `<gl-scene id="source" hidden ${FRONT}>${plane('', 'shading="unlit" color="min(10*t,1) 0 0"')}</gl-scene>`,
    );
    const scene = await front(screen('#source'));
    while (at(scene, 0, 0)[0] < 255) await nextPicture(scene);
    expectColor(at(scene, 0, 0), RED);
  });

  it('may be a view, with its own camera', async () => {
    insert(`<gl-scene id="world" hidden ${FRONT} background="blue">${TOP_HALF}</gl-scene>
      <gl-view id="source" for="world" hidden ${FRONT} up="0 -1 0" background="blue"></gl-view>`);
    const scene = await front(screen('#source'));
    expect([at(scene, 0, 0.5), at(scene, 0, -0.5)]).to.eql([BLUE, RED]);
  });

  it('shows its previous picture inside itself', async () => {
    const scene = await front(screen('#self', 'scale="1"'), 'id="self" background="red"');
    expectColor(at(scene, 0.4, 0), RED);
    scene.background = 'white';
    await scene.ready;
    expect([at(scene, 0.9, 0), at(scene, 0.4, 0), at(scene, 0.2, 0)]).to.eql([WHITE, WHITE, RED]);
  });

  it('settles when two scenes show each other', async () => {
    const [a, b] = insert(
      `<gl-scene id="a" ${FRONT} background="red">${screen('#b', '')}</gl-scene><gl-scene id="b" ${FRONT} background="blue">${screen('#a', '')}</gl-scene>`,
    ).children;
    await Promise.all([a.ready, b.ready]);
    expect([at(a, 0.9, 0), at(a, 0.4, 0), at(b, 0.4, 0)]).to.eql([RED, BLUE, RED]);
  });
});

// Videos are read back by ffmpeg.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { aptInstall, findProgram } from '../../scripts/lib/system.js';
import { pageOf } from '../support/figures.js';
import { openPage, SCRIPT_ON_DISK, startServer, writeFiles } from '../support/pages.js';
import { refusalOf, savedFile, show } from '../support/saved.js';

const skip = !findProgram('ffmpeg') && !aptInstall(['ffmpeg']) && 'ffmpeg is not installed';

/** It shows x from -2 to 2 and y from -1 to 1, at 32 pixels to the unit. */
const sceneOf = (content, more = '') =>
  `<gl-scene width="128" height="64" eye="0 0 5" projection="orthographic" frustum="-2 2 -1 1" ${more}>${content}</gl-scene>`;
const dotAt = (position) =>
  `<gl-mesh shape="sphere" scale="0.5" shading="unlit" color="#d03020" position="${position}"></gl-mesh>`;

const open = (t, body, options) =>
  openPage(
    t,
    join(
      writeFiles(t, { 'page.html': `<!doctype html><script src="${SCRIPT_ON_DISK}"></script>${body}` }),
      'page.html',
    ),
    options,
  );

/** Gives what ffprobe says of the video, and its `frames` as r g b bytes. */
async function record(t, page, options) {
  const file = join(writeFiles(t, { video: await savedFile(page, options) }), 'video');
  const run = (program, ...more) =>
    execFileSync(program, ['-v', 'error', '-i', file, ...more], { maxBuffer: 1e8 });
  const { streams, format } = JSON.parse(run('ffprobe', '-show_streams', '-show_format', '-of', 'json'));
  const { width, height, codec_name: codec } = streams[0];
  const all = run('ffmpeg', '-vsync', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-');
  const size = width * height * 3;
  const frames = Array.from({ length: all.length / size }, (_, k) => all.subarray(k * size, (k + 1) * size));
  return { width, height, codec, seconds: +format.duration, frames };
}

/** The middle of the red pixels, as the scene's x. */
function dotIn(frame) {
  let [sum, count] = [0, 0];
  for (let at = 0; at < frame.length; at += 3)
    if (frame[at] - frame[at + 1] > 80) [sum, count] = [sum + ((at / 3) % 128) + 0.5, count + 1];
  return sum / count / 32 - 2;
}

function assertNear(found, expected, tolerance) {
  assert.equal(found.length, expected.length);
  assert.ok(
    found.every((value, k) => Math.abs(value - expected[k]) <= tolerance),
    `${[...found]} is not ${expected}`,
  );
}

const times = (count, fps) => Array.from({ length: count }, (_, k) => k / fps);
const colorAt = (frame, x, y) => frame.subarray((y * 128 + x) * 3, (y * 128 + x + 1) * 3);

test('video', { skip }, async (t) => {
  const page = await open(t, '');
  // The reader's wish for less motion keeps the clock still between the steps, but a video still shows the motion.
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const stateNow = () =>
    page.$eval('gl-scene', async (scene) => {
      await scene.ready;
      const covers = scene.shadowRoot.querySelectorAll('[part=recording]').length;
      return [scene.currentTime, scene.camera, covers, scene.shadowRoot.querySelector('canvas').toDataURL()];
    });

  for (const [type, expected] of Object.entries({ 'video/webm': 'vp9', 'video/mp4': 'h264' }))
    await t.test(`${type} has every frame at its own time, and leaves the scene as it was`, async (t) => {
      await show(page, sceneOf(dotAt('t-2 0 0'), 'time="1" speed="2"'));
      const before = await stateNow();
      const { width, height, codec, seconds, frames } = await record(t, page, { type, duration: 1, fps: 10 });
      assert.deepEqual([width, height, codec], [128, 64, expected]);
      assertNear([seconds], [1], 0.01);
      assertNear(
        frames.map(dotIn),
        times(10, 10).map((time) => 2 * time - 1),
        0.03,
      );
      assertNear(colorAt(frames[0], 32, 32), [0xd0, 0x30, 0x20], 6);
      assertNear(colorAt(frames[0], 120, 4), [255, 255, 255], 3);
      assert.deepEqual(await stateNow(), before);
    });

  await t.test('a still or paused scene gives one turn, about its up', async (t) => {
    const turn = times(8, 8).map(
      (share) => 1.5 * Math.cos(2 * Math.PI * share) + 0.5 * Math.sin(2 * Math.PI * share),
    );
    for (const markup of [
      sceneOf(dotAt('1.5 0 0.5')),
      sceneOf(dotAt('1.5+t 0 0.5'), 'paused'),
      sceneOf(dotAt('1.5 -0.5 0'), 'up="0 0 1"').replace('0 0 5', '0 -5 0'),
      sceneOf(dotAt('1.5 0 -0.5'), 'handedness="left"').replace('0 0 5', '0 0 -5'),
    ]) {
      await show(page, markup);
      const before = await stateNow();
      const { frames } = await record(t, page, { type: 'video/webm', duration: 2, fps: 4 });
      assertNear(frames.map(dotIn), turn, 0.03);
      assert.deepEqual(await stateNow(), before);
    }
  });

  await t.test('passing behind a one-sided sheet is no problem', async (t) => {
    await show(page, sceneOf('<gl-mesh shape="plane" side="front"></gl-mesh>'));
    const { frames } = await record(t, page, { type: 'video/webm', duration: 2, fps: 1 });
    assertNear(colorAt(frames[1], 64, 32), [255, 255, 255], 12);
  });

  await t.test('auto-rotate gives a whole turn, also right after a gesture', async (t) => {
    await page.emulateMediaFeatures([]);
    await show(page, sceneOf(dotAt('1.5 0 0'), 'auto-rotate="90"'));
    await page.click('gl-scene');
    const dots = (await record(t, page, { type: 'video/webm', fps: 1 })).frames.map(dotIn);
    assertNear(
      dots.map((x, k) => Math.hypot(x, dots[(k + 1) % 4])),
      [1.5, 1.5, 1.5, 1.5],
      0.04,
    );
    assertNear([dots[0] + dots[2], dots[1] + dots[3]], [0, 0], 0.06);
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  });

  await t.test('a label goes with its point', async (t) => {
    await show(
      page,
      sceneOf(
        '<gl-label position="t-1 0 0"><b style="color:#d03020">■■</b></gl-label><gl-mesh color="gray" scale="0.1"></gl-mesh>',
      ),
    );
    const dots = (await record(t, page, { type: 'video/webm', duration: 2, fps: 1 })).frames.map(dotIn);
    assertNear([dots[1] - dots[0]], [1], 0.1);
  });

  await t.test('in another shape too, the camera stays put while a script moves a mesh', async (t) => {
    await show(
      page,
      `<gl-scene width="64" height="64" direction="0 0 -1" projection="orthographic">${dotAt('0 0 0')}</gl-scene>`,
    );
    const shift = await page.evaluateHandle(
      () => () => (document.querySelector('gl-mesh').position = '0.2 0 0'),
    );
    await page.$eval(
      'gl-scene',
      (scene, onProgress) => {
        const { toBlob } = scene;
        scene.toBlob = (options) => toBlob.call(scene, { ...options, onProgress });
      },
      shift,
    );
    const options = { type: 'video/webm', duration: 2, fps: 1, width: 128, height: 64 };
    const dots = (await record(t, page, options)).frames.map(dotIn);
    // The dot is 0.5 wide, and fills 1 / 1.2 of the height. The second frame shows it from behind.
    assertNear(dots, [0, (-0.2 / 0.5 / 1.2) * 2], 0.05);
  });

  await t.test('a video in the scene is at the time of each frame', async (t) => {
    const src = `data:video/webm;base64,${readFileSync('test/shaders/colors.webm', 'base64')}`;
    await page.evaluate(async (src) => {
      await document
        .createElement('gl-scene')
        .useFiles([new File([await (await fetch(src)).blob()], 'colors.webm')]);
    }, src);
    await show(
      page,
      sceneOf(
        '<gl-mesh shape="plane" scale="4" shading="unlit"><gl-texture src="colors.webm"></gl-texture></gl-mesh>',
        'time="0.5"',
      ),
    );
    const { frames } = await record(t, page, { type: 'video/webm', duration: 3, fps: 1 });
    const strongest = (color) => color.indexOf(Math.max(...color));
    assert.deepEqual(
      frames.map((frame) => strongest(colorAt(frame, 64, 32))),
      [0, 1, 2],
    );
  });

  await t.test('odd sides become even, and a moving scene goes on from where it was', async (t) => {
    await page.emulateMediaFeatures([]);
    await show(page, sceneOf(dotAt('sin(t) 0 0')));
    const { width, height } = await record(t, page, {
      type: 'video/mp4',
      duration: 0.1,
      width: 101,
      height: 51,
    });
    assert.deepEqual([width, height], [102, 52]);
    await page.$eval('gl-scene', async (scene) => {
      const { currentTime } = scene;
      while (scene.currentTime <= currentTime) await new Promise(requestAnimationFrame);
    });
  });

  await t.test('it shows and tells its progress, and the reader or a signal cancels it', async () => {
    await show(page, sceneOf(dotAt('1 0 0'), 'paused'));
    const before = await stateNow();
    for (const way of ['reader', 'signal', 'removal']) {
      const found = await page.$eval(
        'gl-scene',
        async (scene, way) => {
          const controller = new AbortController();
          const shares = [];
          const stop = {
            reader: () => scene.shadowRoot.querySelector('[part=recording] button').click(),
            signal: () => controller.abort(),
            removal: () => scene.remove(),
          }[way];
          const onProgress = (share) => {
            if (shares.push(share, scene.shadowRoot.querySelector('[part=recording] progress').value) > 2)
              stop();
          };
          const { signal } = controller;
          const error = await scene
            .toBlob({ type: 'video/webm', duration: 1, fps: 4, signal, onProgress })
            .catch((error) => error);
          document.body.append(scene);
          return [shares, error.name];
        },
        way,
      );
      assert.deepEqual(found, [[0.25, 0.25, 0.5, 0.5], way === 'removal' ? 'Error' : 'AbortError']);
      assert.deepEqual(await stateNow(), before);
    }
  });

  await t.test('a signal also ends the wait for a file that never comes', async (t) => {
    let heard;
    const asked = new Promise((resolve) => (heard = resolve));
    const { url } = await startServer(t, {
      routes: { '/never.stl': () => heard(), '/page.html': pageOf(sceneOf('')) },
    });
    const other = await openPage(t, `${url}/page.html`);
    await other.$eval('gl-scene', (scene) => {
      scene.innerHTML = '<gl-mesh src="never.stl"></gl-mesh>';
      const { signal } = (window.controller = new AbortController());
      window.ended = scene.toBlob({ type: 'video/webm', signal }).catch(({ name }) => name);
    });
    await asked;
    assert.equal(await other.evaluate(() => (window.controller.abort(), window.ended)), 'AbortError');
    await other.close();
  });

  await t.test('two at once take turns', async () => {
    const order = await page.$eval('gl-scene', async (scene) => {
      const order = [];
      const make = (name) =>
        scene.toBlob({ type: 'video/webm', duration: 1, fps: 2, onProgress: () => order.push(name) });
      await Promise.all(['a', 'b'].map(make));
      return order.join('');
    });
    assert.match(order, /^(aabb|bbaa)$/);
  });

  await t.test('one that waits for its turn is cancelled at once, and the next still waits', async () => {
    const order = await page.$eval('gl-scene', async (scene) => {
      const order = [];
      const controller = new AbortController();
      const make = (onProgress, signal) =>
        scene.toBlob({ type: 'video/webm', duration: 1, fps: 40, onProgress, signal });
      const later = [];
      await make((share) => {
        order.push('a');
        if (share === 1 / 40)
          later.push(
            make(() => order.push('b'), controller.signal).catch(() => order.push('!')),
            make(() => order.push('c')),
          );
        if (share === 0.5) controller.abort();
      });
      await Promise.all(later);
      return order.join('');
    });
    assert.match(order, /^a+!a+c+$/);
  });

  await t.test('what cannot be made rejects with the reason', async () => {
    const failure = (options) => refusalOf(page, { type: 'video/mp4', ...options });
    assert.match(await failure({ duration: 6000 }), /RangeError.*in seconds.*600/);
    assert.match(await failure({ fps: 0 }), /RangeError.*from 1 to 120/);
    assert.match(await failure({ quality: 80 }), /RangeError.*from 0 to 1/);
    assert.match(await failure({ width: 16384, height: 16384 }), /RangeError.*at 16384 × 16384/);
    await page.evaluate(() => delete window.VideoEncoder);
    assert.match(await failure({}), /TypeError: This browser cannot make "video\/mp4"/);
  });
});

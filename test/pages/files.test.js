import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { assertCentre, BLUE, modelOf, pageOf, sceneOf, textured } from '../support/figures.js';
import { newPage, openPage, problemsOf, startServer, whenReady } from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const send = (body) => (_, response) => response.end(body);
const refuse = (status) => (_, response) => response.writeHead(status).end();
const RED_CUBE = '<gl-mesh shading="unlit" color="red" position="0 0 2" scale="0.2"></gl-mesh>';
const hasBar = (page, wanted) =>
  page.waitForFunction(
    (wanted) => !!document.querySelector('gl-scene').shadowRoot.querySelector('progress') === wanted,
    {},
    wanted,
  );

for (const [kind, ending, tagFor, selector] of [
  ['texture', '.png', textured, 'gl-texture'],
  ['model', '.glb', modelOf, 'gl-mesh'],
]) {
  const file = STAND_INS[ending];

  test(`each failure of a ${kind} is named with its URL, and the rest draws`, async (t) => {
    const foreign = await startServer(t, { routes: { [`/a${ending}`]: send(file) } });
    const routes = {
      '/': pageOf(sceneOf(tagFor('') + RED_CUBE)),
      [`/private${ending}`]: refuse(403),
      [`/broken${ending}`]: refuse(500),
      [`/page${ending}`]: '<!doctype html><title>Sign in</title>',
      [`/cut${ending}`]: send(file.subarray(0, 20)),
      [`/dropped${ending}`]: (request) => request.destroy(),
    };
    const { url } = await startServer(t, { routes });
    const allow =
      'http-status html-page format-web-page not-an-image gltf-cut-off unreachable disk-path bad-url'.split(
        ' ',
      );
    const page = await openPage(t, url, { allow });
    for (const [src, cause] of [
      [`private${ending}`, /403.*public/],
      [`missing${ending}`, /404.*letter case/],
      [`broken${ending}`, /500/],
      [`page${ending}`, /web page/],
      [`cut${ending}`, /not an image|cut short/],
      [`dropped${ending}`, /Could not reach/],
      [`${foreign.url}/a${ending}`, /Access-Control-Allow-Origin/],
      [`C:\\Users\\Ann\\a${ending}`, /one computer/],
      [`file:///home/ann/a${ending}`, /one computer/],
      ['http://', /not a URL/],
    ]) {
      await page.$eval(selector, (tag, src) => (tag.src = src), src);
      await whenReady(page);
      const problems = await problemsOf(page);
      assert.equal(problems.length, 1, `${src}: ${JSON.stringify(problems)}`);
      assert.match(problems[0].message, cause);
      assert.ok(problems[0].message.includes(src), problems[0].message);
      await assertCentre(page, [255, 0, 0]);
    }
  });

  test(`a ${kind} loads once for all scenes, from another origin that allows it, through a redirect`, async (t) => {
    const foreign = await startServer(t, {
      headers: { 'Access-Control-Allow-Origin': '*' },
      routes: { '/file': send(file) },
    });
    const moved = (_, response) => response.writeHead(302, { Location: `${foreign.url}/file` }).end();
    const body = sceneOf(tagFor('moved')) + sceneOf(tagFor('./moved'), 'id="second"');
    const { url } = await startServer(t, { routes: { '/': pageOf(body), '/moved': moved } });
    const page = await openPage(t, url);
    await assertCentre(page, BLUE);
    await assertCentre(page, BLUE, '#second');
    assert.deepEqual(foreign.requests, ['/file']);
  });

  test(`a slow ${kind} shows a bar while the rest draws, and the next src stops its download`, async (t) => {
    let hold;
    const held = new Promise((resolve) => (hold = (_, response) => resolve(response)));
    const routes = { '/': pageOf(sceneOf(tagFor('') + RED_CUBE)), '/first': hold, '/last': send(file) };
    const { url, requests } = await startServer(t, { routes });
    const page = await openPage(t, url);
    await page.$eval(selector, (tag) => {
      window.heard = [];
      tag.onload = tag.onerror = ({ type }) => window.heard.push(type);
      tag.src = 'first';
    });
    const stopped = once(await held, 'close');
    await hasBar(page, true);
    await assertCentre(page, [255, 0, 0]);
    await page.$eval(selector, (tag) => {
      tag.src = 'last';
      document.querySelector('[color=red]').remove();
    });
    await whenReady(page);
    await hasBar(page, false);
    await stopped;
    await whenReady(page);
    await assertCentre(page, BLUE);
    assert.deepEqual(await page.evaluate('heard'), ['load']);
    assert.deepEqual(
      requests.filter((path) => /first|last/.test(path)),
      ['/first', '/last'],
    );
  });
}

test('an image that is still on its way draws by itself when it arrives', async (t) => {
  let arrive;
  const asked = new Promise((resolve) => (arrive = resolve));
  const routes = {
    '/': pageOf(sceneOf(textured('late.png'))),
    '/late.png': (_, response) => arrive(response),
  };
  const page = await newPage(t);
  await page.goto((await startServer(t, { routes })).url, { waitUntil: 'domcontentloaded' });
  const response = await asked;
  await page.$eval('gl-texture', (texture) => {
    const scene = texture.closest('gl-scene');
    window.drawn = new Promise(
      (resolve) => (texture.onload = () => scene.addEventListener('gl-frame', () => resolve())),
    );
  });
  response.end(STAND_INS['.png']);
  await page.evaluate('drawn');
  await assertCentre(page, BLUE);
});

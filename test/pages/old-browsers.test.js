import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newMembers } from '../../scripts/compat/support.js';
import { OLDEST_BROWSERS, OLDEST_WITH_FALLBACK } from '../../scripts/lib/browsers.js';
import {
  assertCentre,
  BLUE,
  modelOf,
  objWithSideFiles,
  pageOf,
  sceneOf,
  textured,
} from '../support/figures.js';
import { newPage, startServer, whenReady } from '../support/pages.js';
import { drawn, fragmentOf, markupOf } from '../support/playground.js';
import { STAND_INS, texturedSquare } from '../support/stand-ins.js';

/** Runs in the page, and takes away these globals and members. */
function remove(members) {
  for (const [owner, member] of members) {
    const type = owner === 'TypedArray' ? Object.getPrototypeOf(Int8Array) : self[owner];
    if (!member || owner === 'Window') delete self[member ?? owner];
    else if (member.endsWith('_static')) delete type?.[member.slice(0, -'_static'.length)];
    else for (const holder of [type, type?.prototype]) delete holder?.[member];
  }
}
const actingAs = (browsers) => `(${remove})(${JSON.stringify(newMembers(browsers))})`;

const FILES = {
  'a.png': STAND_INS['.png'],
  'large.glb': await texturedSquare({ padding: 5e6 }),
  'draco.glb': await texturedSquare({ compressed: true }),
  ...objWithSideFiles(STAND_INS['.png']),
};
const BLUE_FIGURES = [
  textured('a.png'),
  ...['large.glb', 'draco.glb', 'square.obj'].map(modelOf),
  `<gl-mesh><gl-shader k="1 + i"><script type="x-shader/x-fragment">
    uniform float k; float blue = 0.8 * k; void main() { gl_FragColor = vec4(0.2, 0.4, blue, 1); }
  </script></gl-shader></gl-mesh>`,
];
const EVERYTHING = `${BLUE_FIGURES.map((figure, k) => sceneOf(figure, `id="f${k}" width="${30 + k}" height="32"`)).join('')}
  ${sceneOf(
    `<gl-mesh id="m" shading="pbr" scale="size" show="normals"></gl-mesh><gl-light shadow></gl-light>
    <gl-label position="0.5 0.5 0">A corner</gl-label><gl-view width="50"></gl-view>`,
    'id="s" width="160" height="90" controls effects="vignette" alt="A cube"',
  )}
  <gl-slider name="size" value="1"></gl-slider><gl-view for="s" show="frustum"></gl-view>
  <gl-matrix for="m" steps></gl-matrix><gl-probe for="m" lighting></gl-probe>
  ${sceneOf('<gl-mesh postion="1"></gl-mesh>', 'id="wrong" width="100" height="60"')}`;

async function open(t, body, beforeLoad) {
  const files = Object.entries(FILES).map(([name, bytes]) => [
    `/${name}`,
    (_, response) => response.end(bytes),
  ]);
  const { url } = await startServer(t, { routes: { ...Object.fromEntries(files), '/': pageOf(body) } });
  const page = await newPage(t, {
    allow: ['unknown-attribute', 'hidden-content'],
    beforeLoad,
    viewport: { width: 600, height: 1200 },
  });
  await page.goto(url);
  await whenReady(page);
  return page;
}

const boxesOf = (page) =>
  page.$$eval('gl-scene, gl-view, gl-label, gl-slider, gl-matrix, gl-probe', (tags) =>
    tags.map((tag) => {
      const { x, y, width, height } = tag.getBoundingClientRect();
      return `${tag.localName} ${[x, y, width, height].map(Math.round)}`;
    }),
  );

test('without all that the oldest browsers lack, a page is drawn and laid out the same', async (t) => {
  const expected = await boxesOf(await open(t, EVERYTHING));
  const page = await open(t, EVERYTHING, actingAs(OLDEST_BROWSERS));
  assert.deepEqual(
    await page.evaluate(() =>
      [self.OffscreenCanvas, URL.canParse, document.adoptedStyleSheets, [].toSorted].filter(Boolean),
    ),
    [],
  );
  for (const k of BLUE_FIGURES.keys()) await assertCentre(page, BLUE, `#f${k}`);
  assert.deepEqual(await boxesOf(page), expected);

  await page.$eval('#s', (scene) => (scene.parentNode.insertBefore(scene, scene.nextSibling), scene.ready));
  await whenReady(page);
  assert.deepEqual(await boxesOf(page), expected);
  assert.ok(await page.$('#s >>> canvas[role=application][aria-label="A cube"]'));

  const noticeWidth = () => page.$eval('#wrong >>> [part=notice]', (notice) => notice.offsetWidth);
  await page.click('#wrong >>> .more');
  assert.ok((await noticeWidth()) > 200);
  await page.click('#wrong >>> .dismiss');
  assert.ok((await noticeWidth()) < 100);
});

test('and the playground and the embed page open a link', async (t) => {
  const markup = sceneOf('<gl-mesh shading="unlit"><gl-texture src="/a.png"></gl-texture></gl-mesh>');
  const { url } = await startServer(t, {
    routes: { '/a.png': (_, response) => response.end(FILES['a.png']) },
  });
  const page = await newPage(t, { beforeLoad: actingAs(OLDEST_BROWSERS) });
  await page.goto(`${url}/demo/playground.html${fragmentOf(markup)}`);
  await assertCentre(await drawn(page), BLUE);
  assert.equal(await markupOf(page), markup);
  await page.goto(`${url}/demo/embed.html${fragmentOf(markup)}`);
  await page.waitForSelector('gl-scene');
  await whenReady(page);
  await assertCentre(page, BLUE);
});

test('an older browser shows the fallback, the poster or alt, in a box of the same size', async (t) => {
  const body = [
    'alt="A cube"',
    'width="200" height="100" poster="a.png"',
    'width="200" poster="missing.png" alt="A ball"',
    'width="50%" height="80"',
    'width="1168" height="292"',
  ]
    .map((attributes) => sceneOf('<gl-mesh></gl-mesh>', attributes))
    .join('');
  const own = sceneOf('<p slot="fallback">Mine</p><p>Stray</p>', 'id="own" height="50"');
  const sizesOf = (page) =>
    page.$$eval('gl-scene', (all) => all.map((tag) => [tag.offsetWidth, tag.offsetHeight]));
  const expected = await sizesOf(await open(t, body + own));
  const page = await open(t, body + own, actingAs(OLDEST_WITH_FALLBACK));
  await page.waitForFunction(() => {
    const [image, words] = ['[poster="a.png"]', '[alt="A ball"]'].map(
      (selector) => document.querySelector(selector).shadowRoot,
    );
    return image?.querySelector('img').complete && words.querySelector('p');
  });
  assert.deepEqual(await sizesOf(page), expected);
  const shown = await page.$$eval('gl-scene', (all) =>
    all.map(({ shadowRoot }) =>
      shadowRoot
        .querySelector('slot')
        .assignedElements({ flatten: true })
        .map((tag) => tag.naturalWidth ?? tag.textContent.slice(0, 23)),
    ),
  );
  const ADVICE = 'This browser is too old';
  assert.deepEqual(shown, [['A cube', ADVICE], [1], ['A ball', ADVICE], [ADVICE], [ADVICE], ['Mine']]);
});

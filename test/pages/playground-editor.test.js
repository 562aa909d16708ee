import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { sceneOf } from '../support/figures.js';
import {
  ANY,
  fixture,
  fragmentOf,
  markupOf,
  openEmbed,
  openPlayground,
  paste,
  redrawn,
  served,
  textOf,
  textsOf,
  untilSaid,
  write,
} from '../support/playground.js';

const OPEN_LIST = '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)';

const cube = (color) => sceneOf(`<gl-mesh shading="unlit" color="${color}"></gl-mesh>`);

test('every example draws with no problem', async (t) => {
  const page = await openPlayground(t, await served(t));
  const names = await textsOf(page, '#examples option:not([hidden])');
  assert.ok(names.length > 5);
  // The first is open already, so it comes last.
  for (const name of names.reverse()) {
    const preview = await redrawn(page, () => page.select('#examples', name));
    assert.deepEqual(await textsOf(page, '#problems li'), [], name);
    assert.ok(await preview.$eval('gl-scene', (scene) => scene.stats.triangles), name);
  }
  assert.equal((await textsOf(page, '#drafts option')).length, 1, 'untouched examples do not pile up');
});

test('problems are marked where they are, and leave when mended', async (t) => {
  const allow = ['unknown-attribute', 'unknown-keyword', 'shader-compile', 'unknown-tag', 'http-status'];
  const markup = `<gl-scene>
  <gl-mesh postion="1 2 3"></gl-mesh>
  <gl-mesh
      shape="shpere"></gl-mesh>
  <gl-mseh></gl-mseh>
  <gl-mesh><gl-shader><script type="x-shader/x-fragment">

    void main() {
      gl_FragColor = nothing;
    }
  </script></gl-shader></gl-mesh>
  <gl-mesh src="fox.glb"></gl-mesh>
</gl-scene>
<p onclick="go()">Text</p>`;
  const page = await openPlayground(t, await served(t), fragmentOf(markup), { allow });
  const expected = [
    /^Line 2 .*"position"/,
    /^Line 4 .*"sphere"/,
    /^Line 5 .*gl-mesh/,
    /^Line 9 .*nothing/,
    /^Line 12 .*no such file: drop the file/,
    /^Line 14 .*onclick is left out/,
  ];
  const listed = await textsOf(page, '#problems li');
  assert.equal(listed.length, expected.length, listed.join('\n'));
  expected.forEach((pattern, k) => assert.match(listed[k], pattern));
  const marked = await page.$$eval('.cm-line:has(.cm-lintRange)', (lines) =>
    lines.map((line) => [...line.querySelectorAll('.cm-lintRange')].map((mark) => mark.textContent).join('')),
  );
  assert.deepEqual(marked, [
    'postion="1 2 3"',
    'shape="shpere"',
    'gl-mseh',
    'gl_FragColor = nothing;',
    'src="fox.glb"',
    'onclick="go()"',
  ]);
  await write(page, cube('red'));
  assert.deepEqual(await textsOf(page, '#problems li, .cm-lintRange'), []);
});

test('tags, attributes and keywords complete, with help from the manifest', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(cube('red')));
  await write(page, ' ');
  const choose = async (typed, label) => {
    await page.keyboard.type(typed);
    await untilSaid(page, RegExp(`^${label}$`), `${OPEN_LIST} .cm-completionLabel`);
    await page.click('.cm-completionLabel');
  };
  await choose('<gl-sce', 'gl-scene');
  await page.keyboard.type(' proj');
  await untilSaid(page, /orthographic camera.*Default: perspective/, '.cm-completionInfo');
  await choose('', 'projection');
  await choose('or', 'orthographic');
  assert.equal(await markupOf(page), ' <gl-scene projection="orthographic"');

  await write(page, cube('red'));
  await (await page.$('.cm-line span::-p-text(shading)')).hover();
  await untilSaid(page, /How it is lit.*gouraud/, '.cm-tooltip-hover');
});

/** Types into some markup at its `|`. A tab waits for the completion in braces before it: "sph{sphere}\t". */
async function typeInto(page, markup, keys) {
  await paste(page, markup.replace('|', ''));
  for (let left = markup.split('|')[1].length; left; left--) await page.keyboard.press('ArrowLeft');
  for (const [, typed, label] of keys.matchAll(/([^{]*)(?:\{(.*?)\}\t)?/g)) {
    await page.keyboard.type(typed);
    if (!label) continue;
    await untilSaid(page, RegExp(`^${label}$`), `${OPEN_LIST} [aria-selected] .cm-completionLabel`);
    await page.keyboard.press('Tab');
  }
  return markupOf(page);
}

test('Tab accepts a completion, which leaves nothing stray', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(cube('red')), { allow: ANY });
  for (const [markup, keys, expected] of [
    ['<gl-mesh |>', 'shap{shape}\tsph{sphere}\t" fit', '<gl-mesh shape="sphere" fit>'],
    ['<gl-mesh |>', 'posi{position}\t1 2 3" fit', '<gl-mesh position="1 2 3" fit>'],
    ['<gl-mesh |>', 'posi{position}\t="1 2 3"', '<gl-mesh position="1 2 3">'],
    ['<gl-mesh shape="|teapot">', 'sph{sphere}\t', '<gl-mesh shape="sphere">'],
    ['<gl-mesh shape="c|ube">', 'yl{cylinder}\t', '<gl-mesh shape="cylinder">'],
    ['<gl-mesh |shape="cube">', 'scal{scale}\t2', '<gl-mesh scale="2" shape="cube">'],
    ['<gl-mesh po|stion="1">', 'si{position}\t', '<gl-mesh position="1">'],
    ['<gl-scene show="|grid">', 'ax{axes}\t', '<gl-scene show="axes grid">'],
    ['<gl-|mesh color="red">', 'lig{gl-light}\t', '<gl-light color="red">'],
    ['|Words <b>here</b>', '<stro{strong}\t', '<strongWords <b>here</b>'],
    ['<input type="|text">', 'rang{range}\t', '<input type="range">'],
    [' |', '<gl-mesh color="red"></gl-mesh>x', ' <gl-mesh color="red"></gl-mesh>x'],
    ['<gl-mesh>|', '</gl-mesh>', '<gl-mesh></gl-mesh>'],
    ['<gl-mesh>|', '</gl{gl-mesh}\t', '<gl-mesh></gl-mesh>'],
    ['<gl-group><gl-group>|</gl-group>', '</gl-group>', '<gl-group><gl-group></gl-group></gl-group>'],
  ])
    assert.equal(await typeInto(page, markup, keys), expected);
  await paste(page, 'Text');
  await page.keyboard.press('Tab');
  assert.equal(await page.$('.cm-content:focus'), null, 'with no list, Tab moves on');
});

test('a slip of the pen gets one mark, where it is', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(cube('red')), { allow: ANY });
  const around = (line) => `<gl-scene>\n${line}\n<gl-mesh shape="cone"></gl-mesh>\n</gl-scene>`;
  for (const [markup, expected] of [
    [around('gl-mesh color="red"></gl-mesh>'), /^Line 2 A < is missing before gl-mesh/],
    [around('<gl-mesh>/gl-mesh>'), /^Line 2 A < is missing before \/gl-mesh/],
    [around('<gl-mesh></gl-mesh>').slice(1), /^Line 1 A < is missing before gl-scene/],
    [around('< gl-mesh></gl-mesh>'), /^Line 2 Remove the space/],
    [around('<gl-mesh></gl-msh>'), /^Line 2 <\/gl-msh> closes nothing. Did you mean <\/gl-mesh>\?$/],
    [around('<gl-mesh></gl-mesh></gl-mesh>'), /^Line 2 <\/gl-mesh> closes nothing. Remove it/],
    [around('<gl-mesh></gl-light>'), /^Line 2 <\/gl-light> closes nothing. Did you mean <\/gl-mesh>\?$/],
    [around('<gl-mesh />'), /^Line 3 <gl-mesh> is inside <gl-mesh>/],
    [`${around('')}<ul title=it's><li>a<li>b</UL><!-- gl-mesh> --><textarea>gl-mesh> </b></textarea>`, /^$/],
    [around('<gl-msh></gl-mesh>'), /^Line 2 <gl-msh> .*Did you mean <gl-mesh>\?$/],
    [around('<gl-mesh color="red"</gl-mesh>'), /^Line 2 <gl-mesh has no > to end it/],
    [around('<gl-mesh></gl-mesh'), /^Line 2 <\/gl-mesh has no > to end it/],
    [around('<gl-mesh color="red></gl-mesh>'), /^Line 2 The value of color has no closing "/],
    [
      '<gl-scene>\n<gl-mesh color="red></gl-mesh>\n</gl-scene>',
      /^Line 2 The value of color has no closing "/,
    ],
    [around('').replace('gl-scene', 'gl-scen'), /^Line 1 <gl-scen> .*Did you mean <gl-scene>\?$/],
    [around('').replaceAll('gl-scene', 'glscene'), /^Line 1 <glscene> .*Did you mean <gl-scene>\?$/],
    [`${around('')}<p>If a > b or i < n, &lt;gl-mesh> <br></br></p>`, /^$/],
  ]) {
    await write(page, markup);
    const listed = await textsOf(page, '#problems li');
    assert.ok(listed.length <= 1, listed.join('\n'));
    assert.match(listed.join(), expected, markup);
  }
});

test('on a phone, an explanation is on the screen, with the keyboard and without', async (t) => {
  const viewport = { width: 360, height: 640, isMobile: true, hasTouch: true };
  const page = await openPlayground(t, await served(t), fragmentOf(cube('rde')), { viewport, allow: ANY });
  const isSeen = (selector) =>
    page.$eval(selector, (element) => {
      const { left, top, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 9, y)));
    });
  assert.ok(await isSeen('#problems li'), 'the list');
  await page.setViewport({ ...viewport, height: 330 });
  await write(page, `${'\n'.repeat(30)}${cube('bleu')}`);
  assert.match(await textOf(page, '.line-note'), /"blue"/);
  assert.ok(await isSeen('.line-note'), 'the note');
});

async function assertAccessible(page, what) {
  await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
  for (const value of ['light', 'dark']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const { violations } = await page.evaluate('axe.run({ iframes: false })');
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    assert.deepEqual(found, [], `${what}, ${value}`);
  }
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${what} is too wide`);
}

for (const width of [1280, 360])
  test(`both pages fit ${width} pixels and pass axe, light and dark`, async (t) => {
    const folder = await served(t);
    const viewport = { width, height: 740 };
    const { markup, fragment } = fixture('link-1');
    const page = await openPlayground(t, folder, fragmentOf(`${markup}<form></form>`), { viewport });
    await assertAccessible(page, 'the playground');
    await page.click('#share');
    await page.waitForSelector('dialog[open]');
    await assertAccessible(page, 'its dialog');
    await assertAccessible(await openEmbed(t, folder, fragment, { viewport }), 'the embed page');
    await assertAccessible(await openEmbed(t, folder, '', { viewport }), 'its message');
  });

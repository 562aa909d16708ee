import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertCentre, BLUE, sceneOf } from '../support/figures.js';
import { openPage, whenReady, writeFiles } from '../support/pages.js';
import {
  download,
  drawn,
  fixture,
  fragmentOf,
  handout,
  markupOf,
  ON_DISK,
  openEmbed,
  openPlayground,
  served,
  textOf,
  textsOf,
  untilSaid,
} from '../support/playground.js';

const { markup: FIGURE, fragment: FIGURE_LINK } = fixture('link-1');
const CUBE = sceneOf('<gl-mesh shading="unlit" color="#3366cc"></gl-mesh>');

// Never change the fixture: it is what people have put into their pages.
test('a stored link of format 1 opens whole in both pages, served and from disk', async (t) => {
  for (const folder of [await served(t), ON_DISK]) {
    const page = await openPlayground(t, folder, FIGURE_LINK);
    assert.equal(await markupOf(page), FIGURE);
    assert.deepEqual(await textsOf(page, '#problems li'), []);
    await assertCentre(await drawn(page), BLUE);

    const embed = await openEmbed(t, folder, FIGURE_LINK);
    await assertCentre(embed, BLUE);
    assert.deepEqual(await textsOf(embed, 'gl-label b[style], p a[href], msup'), [
      'A & B',
      'the notes',
      'x2',
    ]);
    await embed.focus('input');
    await embed.keyboard.press('End');
    await embed.$eval('gl-scene', (scene) => scene.ready);
    await assertCentre(embed, [51, 102, 255, 255]);
    assert.deepEqual([...page.violations, ...embed.violations], []);
  }
});

test('a link opens as mail programs deliver it', async (t) => {
  const folder = await served(t);
  const wrapped = `${FIGURE_LINK.slice(0, 70)}%0D%0A%20${FIGURE_LINK.slice(70)}`;
  for (const fragment of [`${FIGURE_LINK}).`, FIGURE_LINK.replace('=', '%3D'), wrapped])
    await assertCentre(await openEmbed(t, folder, fragment), BLUE);
});

test('a bad link gets its reason in both pages, and the draft stays', async (t) => {
  const folder = await served(t);
  const padded = (length) => fragmentOf(CUBE.padEnd(length));
  const flipped = FIGURE_LINK.replace(/(?<=^.{200})./, (mark) => (mark === 'A' ? 'B' : 'A'));
  const cases = [
    ...[2, 4, 5, 100, -2].map((end) => [FIGURE_LINK.slice(0, end), /cut off/]),
    [flipped, /damaged/],
    [FIGURE_LINK.replace('v1', 'v2'), /format 2, from a newer/],
    [padded(1_000_001), /at most 1,000,000 bytes/],
    [padded(200_000_000), /at most 1,000,000 bytes/],
  ];
  const page = await openPlayground(t, folder, fragmentOf(CUBE));
  for (const [fragment, reason] of cases) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    await page.waitForFunction(() => !location.hash);
    assert.match(await textOf(page, '#status'), reason);
    assert.equal(await markupOf(page), CUBE);
  }
  const embed = await openEmbed(t, folder, '#top');
  assert.match(await textOf(embed, 'main > p'), /no scene after its #/);
  for (const [fragment, reason] of [...cases, [fragmentOf('<p>Text</p>'), /no <gl-scene>/]]) {
    await embed.evaluate((hash) => (location.hash = hash), padded(1_000_000));
    await embed.waitForSelector('gl-scene');
    await embed.evaluate((hash) => (location.hash = hash), fragment);
    await untilSaid(embed, reason, 'main > p');
    assert.equal(await embed.$('gl-scene'), null);
  }
});

const RUN = "console.log('it-ran')";
const UNWELCOME = `${CUBE.replace('<gl-mesh', `<gl-mesh onclick="${RUN}" popover`)}
<script>${RUN}</script><script type="module">${RUN}</script><script type="">${RUN}</script>
<script type=" text/JavaScript" type="x-shader/x-vertex">${RUN}</script><script src="/unwelcome.js"></script>
<script type="importmap">{}</script><p id="code">void main() { gl_FragColor = vec4(1); }</p>
<gl-shader fragment="#code" onpointerover="${RUN}" autofocus tabindex="0" onfocus="${RUN}"></gl-shader>
<img src="data:," alt="" onerror="${RUN}" name="querySelector"><details is="x-y" open ontoggle="${RUN}"></details>
<a href="javascript:${RUN}">a</a><a href=" jAva&#9;script:${RUN}">b</a><a href="data:text/html,${RUN}">c</a>
<form action="/unwelcome"><input type="password"><input type="file"><input type="image" src="/unwelcome.png">
<button formaction="/unwelcome">Go</button></form>
<svg onload="${RUN}"><script>${RUN}</script></svg><iframe srcdoc="<script>${RUN}</script>"></iframe>
<object data="/unwelcome"></object><embed src="/unwelcome"><base href="/unwelcome/">
<meta http-equiv="refresh" content="0; url=/unwelcome"><link rel="stylesheet" href="/unwelcome.css">
<style>body { display: none }</style><dialog open>d</dialog><template shadowrootmode="open"><img src onerror="${RUN}"></template>
<template id="part"><template><script>${RUN}</script></template><gl-label onclick="${RUN}"><img src onerror="${RUN}"></gl-label>
<script>${RUN}</script><input type="image" src="/unwelcome.png"></template>
<math><mi><script type="x-shader/x-vertex"><img src onerror="${RUN}"></script></mi></math>
<noscript><p title="</noscript><img src onerror=${RUN}>"></p></noscript>
<div id="cover" style="color: red; position: fixed; inset: 0; z-index: 9; background: URL('/unwelcome.png');
  background-image: image-set('/unwelcome.png' 1x); p\\6fsition: fixed">e</div>
<div style="margin: -100vh -100vw; height: 300vh; background: red"></div>
<body onload="${RUN}"><td onclick="${RUN}"><img src onerror="${RUN}" `;

/** The elements and attributes of the shown markup that could act. */
const activeParts = (frame) =>
  frame.$$eval('main > div *', (elements) =>
    elements.flatMap(({ localName, attributes }) => [
      ...(/^(gl-.*|a|img|div|details|math|mi|p|template)$/.test(localName) ? [] : [localName]),
      ...[...attributes]
        .filter(
          ({ name, value }) =>
            /^(on|href|name|is$|popover|autofocus)/.test(name) || /fixed|unwelcome/.test(value),
        )
        .map(({ name }) => `${localName} ${name}`),
    ]),
  );

test('nothing active in a link reaches either page, even without their security policy', async (t) => {
  const requests = [];
  const bare = (name) => readFileSync(`demo/${name}`, 'utf8').replace(/<meta http-equiv.*/, '');
  const routes = { '/demo/embed.html': bare('embed.html'), '/demo/playground.html': bare('playground.html') };
  for (const ending of ['', '.js', '.png', '.css'])
    routes[`/unwelcome${ending}`] = (request, response) => response.end(`${requests.push(request.url)}`);
  const folder = await served(t, { routes });
  const markup = UNWELCOME.replace(/<gl-shader.*/, (shader) =>
    sceneOf(`<gl-mesh>${shader}</gl-mesh><gl-group src="#part"></gl-group>`),
  );

  const embed = await openEmbed(t, folder, fragmentOf(markup));
  assert.deepEqual(await activeParts(embed), []);
  await assertCentre(embed, BLUE);
  assert.equal(await embed.$eval('#cover', (cover) => cover.style.cssText), 'color: red;');
  const isUncovered = await embed.$eval('footer a', (link) => {
    link.scrollIntoView();
    const { x, y, width, height } = link.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === link;
  });
  assert.ok(isUncovered);

  const page = await openPlayground(t, folder, fragmentOf(markup));
  assert.deepEqual(await activeParts(await drawn(page)), []);
  assert.match(await textOf(page, '#problems'), /Line 2 <script> is left out: no script runs/);
  const { text, cautions } = await handout(page, '#snippet');
  assert.doesNotMatch(text, /it-ran|unwelcome|fixed/);
  assert.match(cautions, /left out/);
  const saved = readFileSync(await download(page, '#download', writeFiles(t, {})), 'utf8');
  assert.doesNotMatch(saved, /it-ran|unwelcome/);
  assert.deepEqual([...requests, ...[...page.logs, ...embed.logs].filter((line) => line === 'it-ran')], []);
});

test("a template's content is drawn and handed out, with its shader, and its links open a new tab", async (t) => {
  const part = `<gl-mesh><gl-shader><script type="x-shader/x-fragment">
    void main() { gl_FragColor = vec4(.2, .4, .8, 0<1); }</script></gl-shader></gl-mesh>
    <gl-label position="0 .6 0"><a href="https://example.invalid/">a</a></gl-label>`;
  const markup = `<template id="part">${part}</template>${sceneOf('<gl-group src="#part"></gl-group>')}`;
  const folder = await served(t);
  const embed = await openEmbed(t, folder, fragmentOf(markup));
  await assertCentre(embed, BLUE);
  const page = await openPlayground(t, folder, fragmentOf(markup));
  await drawn(page);
  assert.match((await handout(page, '#snippet')).text, /<template id="part"><gl-mesh><gl-shader>/);
  assert.equal(
    await embed.$eval('gl-group', (group) => group.shadowRoot.querySelector('a').target),
    '_blank',
  );
});

test('text that only looks dangerous is kept, as text', async (t) => {
  const text = '// <img src=x> a<b <!-- <script>';
  const markup = `${CUBE}<script type="x-shader/x-fragment" id="title">${text} --></script>
    <textarea name="code">${text}</textarea><gl-slider name="length" label="Length: <b>"></gl-slider>`;
  const embed = await openEmbed(t, await served(t), fragmentOf(markup));
  assert.deepEqual(await textsOf(embed, 'script#title, textarea'), [`${text} -->`, text]);
  assert.equal(await embed.$eval('[name=length]', (slider) => slider.label), 'Length: <b>');
  assert.equal(await embed.$('img'), null);
});

test('the embed page draws in a sandboxed frame, and leaves every id to the markup', async (t) => {
  const markup = `${CUBE.replace('<gl-scene', '<gl-scene id="stage"')}<gl-view for="stage"></gl-view>`;
  const frameLine = `<iframe sandbox="allow-scripts" src="embed.html${fragmentOf(markup)}"></iframe>`;
  const post = await openPage(t, `${await served(t, { routes: { '/demo/post': frameLine } })}/post`);
  const frame = await (await post.$('iframe')).contentFrame();
  await frame.waitForSelector('gl-view');
  await whenReady(frame);
  await assertCentre(frame, BLUE, 'gl-view');
});

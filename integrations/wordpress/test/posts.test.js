// What WordPress keeps of a post.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readManifest, tagsOf } from '../../../scripts/manifest/tags.js';
import { sceneOf } from '../../../test/support/figures.js';
import { problemsOf, whenReady } from '../../../test/support/pages.js';
import { admin, assertDrawn, author, inBlock, open, POST, publish, SCENE, site, upload } from './session.js';

test(`an Author of WordPress ${await site.php('$wp_version')} may not write arbitrary HTML`, async () => {
  assert.equal(await site.php('user_can(get_user_by("login", "author"), "unfiltered_html")'), false);
});

for (const [way, content] of [
  ['as plain text', POST],
  ['with CRLF', POST.replaceAll('\n', '\r\n')],
  ['in a Custom HTML block', inBlock(POST)],
]) {
  test(`a scene that an Author saves ${way} is kept and drawn`, async (t) => {
    const post = await publish(content);
    assert.equal(post.content.raw.replaceAll('\r', ''), content.replaceAll('\r', ''));
    assert.ok(post.content.rendered.replaceAll('\r', '').includes(SCENE), post.content.rendered);
    assert.match(post.content.rendered, /&#8220;Before&#8221; &#8212; it/, 'the rest is still formatted');
    await assertDrawn(t, post);
  });
}

test('every tag and attribute of the manifest is kept', async () => {
  const content = tagsOf(readManifest())
    .map(({ tagName, attributes }) => {
      const own = attributes.map(({ name }) => ` ${name}="1"`).join('');
      return `<${tagName} id="a" class="b" style="width:50%" data-c="d" hidden${own}></${tagName}>`;
    })
    .join('');
  assert.equal((await publish(content)).content.raw, content);
});

test("the demo's plots that an Author saves give the pictures of their markup", async (t) => {
  const demo = readFileSync('demo/plots.html', 'utf8');
  const figures = demo.match(/<div class="live">[^]*?(?=<pre class="markup")/g);
  const markup = figures.filter((figure) => !figure.includes('<input')).join('');
  // WordPress takes `data:` off an Author's URLs, so that table goes to the media library.
  const [url] = /data:text\/csv,[^"]+/.exec(markup);
  const file = await upload('fruit.csv', await (await fetch(url)).text());
  const { link } = await publish(inBlock(`<div id="plots">${markup.replace(url, file.source_url)}</div>`));
  const page = await open(t, link);
  const shown = async () => {
    await whenReady(page);
    assert.deepEqual(await problemsOf(page), []);
    return page.$$eval('#plots :is(gl-scene, gl-output)', (tags) =>
      Promise.all(
        tags.map(async (tag) => {
          if (!tag.toBlob) return tag.shadowRoot.querySelector('[part=panel]').textContent;
          const picture = await (await tag.toBlob({ width: 96, height: 64 })).arrayBuffer();
          return `${tag.alt}: ${new Uint32Array(await crypto.subtle.digest('SHA-1', picture))}`;
        }),
      ),
    );
  };
  const saved = await shown();
  assert.equal(saved.length, markup.match(/<gl-(scene|output)\b/g).length);
  await page.$eval('#plots', (plots, markup) => (plots.innerHTML = markup), markup);
  assert.deepEqual(saved, await shown());
});

test('event handlers, scripts, unknown tags and our attributes on other tags are removed', async () => {
  const { content } = await publish(
    '<gl-scene onclick="a()"><gl-mesh onload="a()" src="javascript:a()"></gl-mesh>' +
      '<gl-shader onerror="a()" uniform-size="2"></gl-shader><script>a()</script><gl-other></gl-other>' +
      '<b position="1" uniform-size="2">b</b><iframe></iframe><input></gl-scene>',
  );
  assert.equal(
    content.raw,
    '<gl-scene><gl-mesh src="a()"></gl-mesh><gl-shader uniform-size="2"></gl-shader>a()<b>b</b></gl-scene>',
  );
});

test('brackets in quotes let nothing through', async (t) => {
  const image = '<img src=x onerror=window.ran=1>';
  const { link } = await publish(
    inBlock(`<gl-slider name="a" label="${image}" onclick="a()"></gl-slider>
      <p title="<gl-mesh id='">${image}'>"></p>
      <textarea><gl-mesh id="</textarea>${image}"></textarea>
      <a id="glSceneFolder" href="/wp-content/uploads/"></a>${sceneOf('<gl-mesh shape="teapot"></gl-mesh>')}`),
  );
  const page = await open(t, link, { allow: ['stranded-tag'] });
  await whenReady(page);
  assert.equal(await page.$('main [onerror], main [onclick]'), null);
  assert.equal(await page.$eval('gl-slider', (slider) => slider.getAttribute('label')), image);
  assert.equal(await page.evaluate('window.ran'), undefined);
});

test('a forgotten quote does not take in the text after it', async () => {
  const rest = '</gl-mesh><p>Text and <a href="/page">a link</a>.</p>';
  assert.ok((await publish(`<gl-mesh color="red>${rest}`)).content.raw.endsWith(rest));
});

test('kses gains our tags in posts, and nothing else anywhere', async () => {
  const lists =
    'array_map("wp_kses_allowed_html", ["post", "data", "pre_comment_content", "user_description"])';
  const [post, ...others] = await site.php(lists);
  await site.php('update_option("active_plugins", [])');
  const [plainPost, ...plainOthers] = await site.php(lists);
  await site.php('update_option("active_plugins", ["gl-scene/gl-scene.php"])');
  assert.deepEqual(others, plainOthers);
  for (const { tagName } of tagsOf(readManifest())) {
    assert.doesNotMatch(Object.keys(post[tagName]).join(' '), /\bon\w/);
    delete post[tagName];
  }
  assert.deepEqual(post, plainPost);
});

const shaded = (shader) => sceneOf(`\n<gl-mesh>\n${shader}\n</gl-mesh>\n`);
const glsl = (less) => `uniform vec3 tint;\n\nvoid main() {
  int k = 2;
  k--;
  gl_FragColor = vec4(k ${less} 2 ? tint : vec3(0.0), 1.0);\n}`;

test("an Author's shader in a <pre> is drawn, with its uniform", async (t) => {
  const shader = `<gl-shader fragment="#code" uniform-tint="#36c"><pre id="code">${glsl('&lt;')}</pre></gl-shader>`;
  await assertDrawn(t, await publish(shaded(shader)));
});

test("an Administrator's shader in a <script> is drawn, and a scene in a script's text is left alone", async (t) => {
  const script = "<script>window.text = '<gl-scene></gl-scene>';</script>";
  const shader = `<gl-shader tint="#36c"><script type="x-shader/x-fragment">${glsl('<')}</script></gl-shader>`;
  const post = await publish(`${script}\n\n${shaded(shader)}`, admin);
  assert.equal(await (await assertDrawn(t, post)).evaluate('window.text'), '<gl-scene></gl-scene>');
});

test('a scene of 100,000 vertices is kept whole', async () => {
  const scene = sceneOf(`\n\n<gl-mesh vertices="${'0 0 -1, '.repeat(99_999)}0 0 0"></gl-mesh>\n\n`);
  const { id, content } = await publish(scene);
  await author.send(`posts/${id}`, { status: 'draft' });
  assert.ok(content.rendered.includes(scene));
});

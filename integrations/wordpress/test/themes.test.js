// The browser must read from the finished page what it would read from the typed markup.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAsTyped, BY_ID, figure, GLSL, PROSE, SCRIPT, WITH_SCRIPT } from './awkward-figure.js';
import { admin, assertDrawn, author, htmlOf, inBlock, publish, site } from './session.js';

const useTheme = (name) => site.php(`switch_theme("${name}")`);

for (const [kind, theme] of [
  ['a classic theme', 'classic'],
  ['a block theme', 'twentytwentythree'],
]) {
  test(`in ${kind}`, async (t) => {
    await useTheme(theme);
    assert.equal(await site.php('wp_is_block_theme()'), theme !== 'classic');
    for (const [name, user, markup] of [
      ["an Author's figure", author, figure(`${BY_ID}<pre id="code">${GLSL}</pre>`)],
      ["an Administrator's figure", admin, WITH_SCRIPT],
      ["a shader's script outside the scene", admin, figure(BY_ID) + SCRIPT],
      ['a shader in a <textarea>', admin, `${figure(BY_ID)}<textarea id="code">${GLSL}</textarea>`],
    ]) {
      await t.test(`${name} is as typed`, async (t) => {
        for (const content of [markup + PROSE, inBlock(markup + PROSE)]) {
          await assertAsTyped(t, (await publish(content, user)).link, markup);
        }
      });
    }
    await t.test('a shader with ]]> is drawn', async (t) => {
      await assertDrawn(t, await publish(WITH_SCRIPT.replace('k[1] > 0', 'k[k[0]]>0'), admin));
    });
  });
}

test('a scene in a pattern, a template part or a template is as typed', async (t) => {
  const content = inBlock(WITH_SCRIPT + PROSE);
  const pattern = await admin.send('blocks', { title: 'Figure', status: 'publish', content });
  await assertAsTyped(t, (await publish(`<!-- wp:block {"ref":${pattern.id}} /-->`)).link, WITH_SCRIPT);

  const part = '<!-- wp:template-part {"slug":"figure","theme":"twentytwentythree"} /-->';
  await admin.send('template-parts', { slug: 'figure', content });
  for (const template of [content, part]) {
    await admin.send('templates/twentytwentythree//page', { content: template });
    await assertAsTyped(t, `${site.url}/?page_id=2`, WITH_SCRIPT);
  }
  // A classic theme prints a part this way, outside any template.
  assert.ok((await site.php(`do_blocks('${part}')`)).includes(SCRIPT));
});

test('a scene that spans blocks is as typed', async (t) => {
  const [start, end] = WITH_SCRIPT.split(SCRIPT);
  const { link } = await publish([start, SCRIPT, end + PROSE].map(inBlock).join(''), admin);
  await assertAsTyped(t, link, WITH_SCRIPT);
});

test('no stand-in is left in a list of posts or in a feed', async () => {
  await publish(WITH_SCRIPT, admin);
  for (const query of ['', '?s=Figure', '?feed=rss2', '?rest_route=/wp/v2/posts']) {
    const html = await htmlOf(`${site.url}/${query}`);
    assert.match(html, /Figure/);
    assert.doesNotMatch(html, /data-gl-scene/, query);
  }
});

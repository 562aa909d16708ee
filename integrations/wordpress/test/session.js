// The site of the test file that imports this, with its users and what they do.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { assertCentre, BLUE } from '../../../test/support/figures.js';
import { newPage, whenReady } from '../../../test/support/pages.js';
import { logIn, startSite } from './site.js';

let removeSite;
export const site = await startSite((remove) => (removeSite = remove)).catch(async (error) => {
  await removeSite();
  throw error;
});
after(async () => {
  const log = site.phpLog();
  await removeSite();
  assert.doesNotMatch(log, /plugins\/gl-scene/, 'The plug-in gave a PHP warning');
});
export const author = await logIn(site, 'author');
export const admin = await logIn(site, 'admin');

/** The small square is in the middle only if every formula is intact. wptexturize would alter these as text. */
export const SCENE = `<gl-scene eye="0 0 3" width="64" height="64" alt="A 2x2 square -- blue...">
  <gl-group position="[5, -2, 0]">

    <gl-mesh shape="plane" scale="0.2" shading="unlit" color="#3366cc" position="1 - 2*3, 1--1,

        sin(0*t)"></gl-mesh>

    <gl-label position="-5 3 0"><div>A label</div></gl-label>
  </gl-group>

  <gl-mesh shading="unlit" color="red" position="0 0 -2"></gl-mesh>
</gl-scene>`;
export const SLIDER = '<gl-slider name="tilt" min="-90" max="90" value="0"></gl-slider>';
export const POST = `"Before" -- it.\n\n${SCENE}\n\n${SLIDER}\n\nAfter.`;
export const inBlock = (html) => `<!-- wp:html -->\n${html}\n<!-- /wp:html -->`;

export const publish = (content, user = author) =>
  user.send('posts', { title: 'Figure', status: 'publish', content });
export const htmlOf = async (url) => (await fetch(url)).text();

export function upload(name, content) {
  const form = new FormData();
  form.set('file', new Blob([content]), name);
  return author.send('media', form);
}

/** Opens a page of the site, which may reach no other host, as a visitor or as `user`. */
export async function open(t, url, { user, allow } = {}) {
  const page = await newPage(t, { allow, viewport: { width: 1100, height: 800 } });
  // The dashboard's transitions between pages throw when the next page has none.
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.setRequestInterception(true);
  page.on('request', (request) =>
    /^https?:/.test(request.url()) && !request.url().startsWith(`${site.url}/`)
      ? request.abort()
      : request.continue(),
  );
  page.requests = [];
  page.on('request', (request) => page.requests.push(request.url()));
  page.on('dialog', (dialog) => dialog.accept());
  await page.browser().deleteCookie(...(await page.browser().cookies()));
  for (const [name, value] of user?.cookies.map((cookie) => cookie.split('=')) ?? []) {
    await page.browser().setCookie({ name, value, domain: '127.0.0.1' });
  }
  await page.goto(url);
  return page;
}

export async function assertDrawn(t, { link }) {
  const page = await open(t, link);
  await whenReady(page);
  await assertCentre(page, BLUE);
  return page;
}

export const savedText = async (id) => (await site.php(`get_post(${id})->post_content`)).replaceAll('\r', '');

export const clickAndLoad = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

export async function openClassicEditor(t, id, user = author) {
  const page = await open(t, `${site.url}/wp-admin/post.php?action=edit&post=${id}`, { user });
  await page.waitForFunction(() => window.tinymce?.get('content')?.initialized);
  return page;
}

export async function openBlockEditor(t, id, user = author) {
  const page = await open(t, `${site.url}/wp-admin/post.php?action=edit&post=${id}&blocks`, { user });
  await page.waitForFunction(() => window.wp?.data?.select('core/block-editor').getBlockCount());
  await page.evaluate(() =>
    window.wp.data.dispatch('core/preferences').set('core/edit-post', 'welcomeGuide', false),
  );
  return page;
}

/** Waits for an element of the post in the block editor. Later versions show the post in a frame. */
export async function inCanvas(page, selector) {
  const found = await page.waitForFunction(
    (selector) =>
      (document.querySelector('[name=editor-canvas]')?.contentDocument ?? document).querySelector(selector),
    { polling: 100 },
    selector,
  );
  return found.asElement();
}

/** Saves in the block editor, after replacing all its text if there is `content`. Gives the post's text in it. */
export const saveBlocks = (page, content) =>
  page.evaluate(async (content) => {
    const { blocks, data } = window.wp;
    if (content) await data.dispatch('core/editor').resetEditorBlocks(blocks.parse(content));
    await data.dispatch('core/editor').savePost();
    return data.select('core/editor').getEditedPostContent();
  }, content);

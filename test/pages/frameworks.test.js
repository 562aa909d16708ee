import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { assertCentre, BLUE, pageOf, SCRIPT, sceneOf } from '../support/figures.js';
import { openPage, problemsOf, startServer, whenReady } from '../support/pages.js';

/** Each app draws a mesh for every item given to `show(items)`. */
const APPS = {
  React: `
    import { StrictMode } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    const root = createRoot(document.querySelector('main'));
    const Item = ({ color, position, hidden }) => (
      <gl-mesh className="item" shading="unlit" depth-test={false} color={color} position={position} hidden={hidden} />
    );
    window.show = (items) => flushSync(() => root.render(
      <StrictMode>
        <gl-scene eye={[0, 0, 3]} width={64} height={64}>{items.map((item) => <Item key={item.id} {...item} />)}</gl-scene>
      </StrictMode>));`,
  Vue: `
    import { createApp, nextTick, shallowRef } from 'vue/dist/vue.esm-browser.js';
    const items = shallowRef([]);
    const app = createApp({
      setup: () => ({ items }),
      template: \`<gl-scene :eye="[0, 0, 3]" width="64" height="64">
        <gl-mesh v-for="item in items" :key="item.id" shading="unlit" :depth-test="false"
          :color="item.color" :position="item.position" :opacity="item.opacity" :hidden="item.hidden" />
      </gl-scene>\`,
    });
    app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith('gl-');
    app.mount('main');
    window.show = (next) => ((items.value = next), nextTick());`,
  'Lit, through two slots': `
    import { html, LitElement, render } from 'lit';
    import { repeat } from 'lit/directives/repeat.js';
    const define = (name, template) => customElements.define(name, class extends LitElement { render = template; });
    define('my-stage', () => html\`<gl-scene eye="0 0 3" width="64" height="64"><gl-group position="0 5 0"><slot></slot></gl-group></gl-scene>\`);
    define('my-figure', () => html\`<my-stage><gl-group position="0 -5 0"><slot></slot></gl-group></my-stage>\`);
    const mesh = ({ color, position, hidden }) =>
      html\`<gl-mesh shading="unlit" .depthTest=\${false} color=\${color} .position=\${position} ?hidden=\${hidden}></gl-mesh>\`;
    window.show = (items) => void render(html\`<my-figure>\${repeat(items, ({ id }) => id, mesh)}</my-figure>\`, document.querySelector('main'));`,
};

async function bundle(contents) {
  const stdin = { contents, loader: 'jsx', resolveDir: '.' };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, jsx: 'automatic' });
  return (_, response) =>
    response.setHeader('Content-Type', 'text/javascript; charset=utf-8').end(outputFiles[0].text);
}

const SCENE = 'body >>> gl-scene';
const drawn = async (page) =>
  (await page.waitForSelector(SCENE)).evaluate(
    async (scene) => (await scene.ready, scene.problems.map(({ message }) => message)),
  );

const red = { id: 1, color: 'red' };
const blue = { id: 2, color: '#36c' };

for (const [name, source] of Object.entries(APPS))
  for (const isLate of [false, true])
    test(`${name} adds, changes, reorders and removes tags${isLate ? ', with the script loaded after it' : ''}`, async (t) => {
      const routes = {
        '/': pageOf('<main></main><script src="/app.js"></script>', isLate ? '' : SCRIPT),
        '/app.js': await bundle(source),
      };
      const page = await openPage(t, (await startServer(t, { routes })).url);
      await page.evaluate((items) => window.show(items), [red, blue]);
      if (isLate) await page.addScriptTag({ url: '/dist/gl-scene.js' });
      for (const [items, color] of [
        [[red, blue], BLUE],
        [
          [blue, red],
          [255, 0, 0],
        ],
        [[blue, { ...red, position: [9, 0, 0] }], BLUE],
        [
          [blue, { ...red, color: 'lime' }],
          [0, 255, 0],
        ],
        [[blue, { ...red, hidden: true }], BLUE],
        [[], [0, 0, 0, 0]],
      ]) {
        await page.evaluate((items) => window.show(items), items);
        assert.deepEqual(await drawn(page), []);
        await assertCentre(page, color, SCENE);
      }
    });

test('tags wait quietly for the component that will give them a scene', async (t) => {
  const body = '<my-stage><gl-mesh shading="unlit" color="#36c"></gl-mesh></my-stage>' + sceneOf('');
  const page = await openPage(t, (await startServer(t, { routes: { '/': pageOf(body) } })).url);
  await page.evaluate((innerHTML) => {
    customElements.define(
      'my-stage',
      class extends HTMLElement {
        root = Object.assign(this.attachShadow({ mode: 'open' }), { innerHTML });
      },
    );
  }, sceneOf('<slot></slot>'));
  await page.$eval('my-stage >>> gl-scene', (scene) => scene.ready);
  await assertCentre(page, BLUE, 'my-stage >>> gl-scene');
});

test('properties that were set before the tags were defined take effect, and stay live', async (t) => {
  const early = `<script>
    Object.assign(document.querySelector('gl-scene'), { eye: new Float32Array([9, 0, 3]), target: [9, 0, 0] });
    Object.assign(document.querySelector('gl-mesh'), { position: [9, 0, 0], color: [0.2, 0.4, 0.8], shading: 'unlit' });
  </script>`;
  const html = pageOf(sceneOf('<gl-mesh color="red"></gl-mesh>') + early + SCRIPT, '');
  const page = await openPage(t, (await startServer(t, { routes: { '/': html } })).url);
  await assertCentre(page, BLUE);
  await page.$eval('gl-mesh', (mesh) => (mesh.color = 'lime'));
  await whenReady(page);
  await assertCentre(page, [0, 255, 0]);
  assert.deepEqual(await problemsOf(page), []);
});

const skip = !existsSync('dist/index.js') && 'needs the full build';

test('importing the module on a server defines nothing and throws nothing', { skip }, () => {
  const program = `const { GlScene } = await import('./dist/index.js');
    console.log(typeof GlScene, typeof document, globalThis.customElements?.get('gl-scene'));`;
  assert.equal(
    `${execFileSync(process.execPath, ['--input-type=module', '-e', program])}`,
    'function undefined undefined\n',
  );
});

test("a mesh's onPointerDown in React can keep a drag from the controls", async (t) => {
  const app = `
    import { createRoot } from 'react-dom/client';
    createRoot(document.querySelector('main')).render(
      <gl-scene eye="0 0 3" width="100" height="100" controls>
        <gl-mesh onPointerDown={(event) => window.holds && event.preventDefault()} />
      </gl-scene>);`;
  const routes = {
    '/': pageOf('<main></main><script src="/app.js"></script>', SCRIPT),
    '/app.js': await bundle(app),
  };
  const page = await openPage(t, (await startServer(t, { routes })).url);
  await drawn(page);
  const { x, y } = await (await page.$(SCENE)).boundingBox();
  for (const holds of [true, false]) {
    await page.evaluate((holds) => (window.holds = holds), holds);
    await page.mouse.move(x + 50, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 70, y + 50);
    await page.mouse.up();
    assert.equal(
      await page.$eval(SCENE, async (scene) => (await scene.ready, scene.camera.eye[0] === 0)),
      holds,
    );
  }
});

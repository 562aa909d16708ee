import { expectClose } from '../core/stage.js';
import { clip, glb, list, simple, urlOf } from '../models/build.js';
import { countPixels, expect } from '../support/index.js';
import { key, modelOf, panAway, place, RED, redShare, seek, sheet, still, touchesEdge } from './support.js';

describe('framing again', () => {
  const near = modelOf(...sheet(1));
  const far = modelOf(...sheet(1, (x, y) => [50 + 9 * x, 9 * y, 0]));

  it('holds a new clip that travels, and closes in when it is taken away', async () => {
    const walk = clip('walk', 0, 'translation', [0, 4], list(3, [0, 0, 0, 8, 0, 0]));
    const scene = await still(`<gl-mesh src="${urlOf(glb(simple({ animations: [walk] })))}"></gl-mesh>`);
    const before = place(scene);
    scene.firstChild.animation = 'walk';
    for (const time of [0, 2, 3.99]) {
      await seek(scene, time);
      expect([redShare(scene) > 0, touchesEdge(scene)], `at ${time}`).to.eql([true, false]);
    }
    scene.firstChild.removeAttribute('animation');
    expectClose(place(scene), before);
  });

  for (const [seconds, way] of [
    [200, 12],
    [30, 45],
  ])
    it(`holds a clip of ${seconds} seconds that waits, and then goes ${way} times the model's size`, async () => {
      const path = list(3, [0, 0, 0, 0, 0, 0, way, 0, 0]);
      const walk = clip('walk', 0, 'translation', [0, seconds / 2, seconds], path);
      const url = urlOf(glb(simple({ animations: [walk] })));
      const scene = await still(`<gl-mesh src="${url}" animation></gl-mesh>`);
      for (const time of [0, seconds * 0.75, seconds * 0.999]) {
        await seek(scene, time);
        expect([countPixels(scene) > 0, touchesEdge(scene)], `at ${time}`).to.eql([true, false]);
      }
    });

  it('follows fit', async () => {
    const scene = await still(`<gl-mesh src="${far}"></gl-mesh>`);
    scene.firstChild.fit = true;
    expectClose(scene.camera.target, [0, 0, 0], 1e-5);
  });

  it("drops the reader's pan and zoom for a new src, and keeps the angle", async () => {
    const [scene, fresh] = await Promise.all(
      [near, far].map((url) => still(`<gl-mesh src="${url}"></gl-mesh>`, 'controls')),
    );
    for (const each of [scene, fresh]) await key(each, 'ArrowRight', 2);
    await panAway(scene);
    await key(scene, '+', 5);
    scene.firstChild.src = far;
    await scene.ready;
    expectClose(place(scene), place(fresh), 1e-5);
  });

  it("leaves the pan alone for a new src under the author's eye", async () => {
    const scene = await still(`<gl-mesh src="${near}"></gl-mesh>`, 'controls eye="0 0 5"');
    await key(scene, 'ArrowLeft', 2, true);
    const before = place(scene);
    scene.firstChild.src = modelOf(...sheet(2));
    await scene.ready;
    expectClose(place(scene), before);
  });

  for (const [name, act] of [
    ['a reset', (scene) => key(scene, 'Home')],
    ['reframe()', (scene) => scene.reframe()],
  ])
    it(`finds a mesh that has moved, after ${name}`, async () => {
      const scene = await still(`<gl-mesh ${RED}></gl-mesh>`, 'controls');
      const share = redShare(scene);
      await panAway(scene);
      Object.assign(scene.firstChild, { position: '40 0 0', scale: 7 });
      await scene.ready;
      await act(scene);
      await scene.ready;
      expectClose(scene.camera.target, [40, 0, 0]);
      expect(redShare(scene)).to.be.closeTo(share, 0.002);
    });
});

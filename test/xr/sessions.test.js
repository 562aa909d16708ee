import { allowProblems, expect, expectColor, expectProblem, mount, pixelAt } from '../support/index.js';
import { buttonOf, cube, Headset, MIDDLE, nextProblem, offered, RED } from './headset.js';

const sceneWith = (attributes) =>
  mount(`<gl-scene width="160" height="120" ${attributes}>${cube('red')}</gl-scene>`);

describe('the ar and vr buttons', () => {
  let headset;
  beforeEach(() => void (headset = new Headset({ supportedSessionModes: ['inline', 'immersive-vr'] })));
  afterEach(() => headset.putAway());

  it('are shown as the device can serve them, also when it is plugged in later', async () => {
    const scene = await sceneWith('buttons="ar vr"');
    await offered(scene, 'vr');
    expect(buttonOf(scene, 'ar').offsetWidth).to.equal(0);
    headset.device.supportedSessionModes.push('immersive-ar');
    navigator.xr.dispatchEvent(new Event('devicechange'));
    expect((await offered(scene, 'ar')).offsetWidth).to.be.above(0);
  });

  it('tell the author of a page without https', async () => {
    allowProblems('xr-insecure');
    headset.replace(window, 'isSecureContext', false);
    const scene = await sceneWith('buttons="vr"');
    expect(expectProblem(scene, 'xr-insecure').level).to.equal('warning');
    scene.buttons = 'reset';
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });

  it('say how to mend a refusal, and work once it is mended', async () => {
    allowProblems('xr-refused');
    const scene = (headset.scene = await sceneWith('buttons="vr"'));
    const button = await offered(scene, 'vr');
    for (const [name, fix] of [
      ['SecurityError', /allow="xr-spatial-tracking"/],
      ['NotSupportedError', /headset is on and connected/],
      ['InvalidStateError', /Leave that first/],
    ]) {
      navigator.xr.requestSession = () => Promise.reject(new DOMException('No.', name));
      button.click();
      expect((await nextProblem()).message).to.match(fix);
      expect(scene.shadowRoot.querySelector('[part=notice]').textContent).to.match(fix);
    }
    delete navigator.xr.requestSession;
    await headset.press('vr');
    expect(scene.problems).to.eql([]);
  });

  it('try again when the first context is lost to a change of GPU', async () => {
    let attempts = 0;
    headset.replace(WebGL2RenderingContext.prototype, 'makeXRCompatible', async function () {
      if (!attempts++) throw new DOMException('Lost.', 'InvalidStateError');
    });
    await headset.enter('vr', cube('red'));
    expectColor(pixelAt(headset.picture, ...headset.project(MIDDLE, 0)), RED);
  });

  it('end the session with a message when its context is lost, and the page draws on', async () => {
    allowProblems('xr-graphics');
    const scene = await headset.enter('vr', cube('lime'));
    headset.device.activeSession.renderState.baseLayer.context
      .getExtension('WEBGL_lose_context')
      .loseContext();
    expect((await nextProblem()).code).to.equal('xr-graphics');
    expect(headset.device.activeSession).to.equal(undefined);
    scene.firstElementChild.color = 'red';
    await scene.ready;
    expectColor(pixelAt(scene), RED);
  });

  it('end the session when the scene leaves the page, but not when it is moved', async () => {
    const scene = await headset.enter('vr', cube('red'));
    const session = headset.device.activeSession;
    scene.parentElement.append(scene);
    await headset.step();
    expectColor(pixelAt(headset.picture, ...headset.project(MIDDLE, 0)), RED);
    const ended = new Promise((resolve) => session.addEventListener('end', resolve));
    scene.remove();
    await ended;
  });

  it('open `ar-src` in Quick Look where there is that and no WebXR, and never a script', async () => {
    allowProblems('ar-address');
    const links = [];
    headset.replace(DOMTokenList.prototype, 'supports', (token) => token === 'ar');
    headset.replace(HTMLAnchorElement.prototype, 'click', function () {
      links.push(this.outerHTML);
    });
    const scene = await sceneWith('buttons="ar"');
    expect(buttonOf(scene, 'ar').hidden).to.equal(true);
    scene.setAttribute('ar-src', 'chair.usdz');
    (await offered(scene, 'ar')).click();
    scene.arSrc = ' JavaScript:void 0';
    buttonOf(scene, 'ar').click();
    expect((await nextProblem()).code).to.equal('ar-address');
    expect(links).to.eql(['<a rel="ar" href="chair.usdz"><img></a>']);
  });

  it('are missed by an `ar-src` without them', async () => {
    allowProblems('lone-attribute');
    expect(expectProblem(await sceneWith('ar-src="chair.usdz"'), 'lone-attribute').message).to.contain(
      'buttons="ar"',
    );
  });
});

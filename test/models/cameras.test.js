import {
  countPixels,
  drag,
  expect,
  expectColor,
  expectProblem,
  insert,
  mount,
  pixelAt,
  ready,
} from '../support/index.js';
import { clip, glb, list, pointerClip, simple, urlOf } from './build.js';
import { NOTHING, RED } from './show.js';

const YFOV = 2 * Math.atan(0.25);
/** Half of 30 degrees. */
const [SIN, COS] = [Math.sin(Math.PI / 12), Math.cos(Math.PI / 12)];

const MODEL = simple({
  extensionsUsed: ['KHR_animation_pointer'],
  cameras: [
    { type: 'perspective', perspective: { yfov: YFOV, znear: 1, zfar: 9 } },
    { name: 'Plan', type: 'orthographic', orthographic: { xmag: 2, ymag: 1, znear: 0, zfar: 9 } },
    { type: 'perspective', perspective: { yfov: YFOV, aspectRatio: 2, znear: 1 } },
    { type: 'perspective' },
  ],
  nodes: [
    { mesh: 0 },
    { name: 'Front', camera: 0, translation: [0.5, 0, 4], scale: [3, 3, 3] },
    { camera: 1, translation: [0, 0, 4] },
    { camera: 2, translation: [0, 0, 4] },
    { name: 'Above', camera: 0, translation: [0, 2, 2 * Math.sqrt(3)], rotation: [-SIN, 0, 0, COS] },
    { name: 'Rolled', camera: 0, translation: [0, 0, 4], rotation: [0, 0, SIN, COS] },
    { name: 'Blind', camera: 3 },
  ],
  animations: [
    clip('Dolly', 1, 'translation', [0, 2], list(3, [0, 0, 4, 0, 0, 8])),
    pointerClip('/cameras/0/perspective/yfov', [0.5], [1.5]),
  ],
});

const markup = (attributes, sceneAttributes = '') =>
  `<gl-scene width="80" height="80" paused ${sceneAttributes}><gl-mesh src="${urlOf(glb(MODEL))}" ${attributes}></gl-mesh></gl-scene>`;

function expectNear(found, wanted) {
  wanted.forEach((part, k) => expect(found[k], `${found}`).to.be.closeTo(part, 1e-5));
}

/** The half width and half height of the view: in perspective, at a distance of 1. */
const halves = ({ matrices: { projection } }) => [1 / projection[0], 1 / projection[5]];

describe("a model's cameras", () => {
  it('are listed, and used only when one is chosen', async () => {
    const scene = await mount(markup(''));
    const mesh = scene.firstChild;
    expect(mesh.cameras).to.eql(['Front', 'Plan', 'Camera 2', 'Above', 'Rolled']);
    const automatic = scene.camera;
    mesh.setAttribute('camera', '');
    await scene.ready;
    expectNear(scene.camera.eye, [0.5, 0, 4]);
    expectNear(scene.camera.target, [0.5, 0, 0]);
    expectNear(halves(scene), [0.25, 0.25]);
    const { projection } = scene.matrices;
    expectNear(
      [-1, 1].map((side) => projection[14] / (projection[10] + side)),
      [1, 9],
    );
    // Forty pixels to the unit, from x = -0.5 to 1.5.
    expect([2, 38, 42].map((x) => pixelAt(scene, x, 40))).to.eql([RED, RED, NOTHING]);
    mesh.camera = null;
    expect(scene.camera).to.eql(automatic);
  });

  it("keep the whole of the file's picture in a narrower box", async () => {
    const scene = await mount(markup('camera="plan"'));
    expect(scene.matrices.projection[11]).to.equal(0);
    expectNear(halves(scene), [2, 2]);
    scene.firstChild.camera = 2;
    expectNear(halves(scene), [0.5, 0.5]);
    scene.width = 320;
    await scene.ready;
    expectNear(halves(scene), [1, 0.25]);
  });

  it('give the same picture wherever the tag puts the model, and in a left-handed scene', async () => {
    for (const camera of ['Front', 'Plan'])
      for (const handedness of ['right', 'left']) {
        const scene = await mount(
          markup(
            `camera="${camera}" position="9 2 -5" rotation="20 70 40" scale="30"`,
            `handedness="${handedness}"`,
          ),
        );
        const edge = camera === 'Front' ? 40 : 50;
        expectColor(pixelAt(scene, edge - 2, 40), RED);
        expectColor(pixelAt(scene, edge + 2, 40), NOTHING);
      }
  });

  it('keep the pole unless they are rolled', async () => {
    const scene = await mount(markup('camera="Above"'));
    expectNear([...scene.camera.up, ...scene.camera.target], [0, 1, 0, 0, 0, 0]);
    scene.firstChild.camera = 'Rolled';
    expectNear(scene.camera.up, [-0.5, Math.sqrt(3) / 2, 0]);
  });

  it('move and zoom with the clips', async () => {
    const scene = await mount(markup('camera="Front" animation="*"'));
    scene.time = 1;
    expectNear(scene.camera.eye, [0, 0, 6]);
    expectNear(halves(scene), [Math.tan(0.5)]);
  });

  it("follow a select, which drops the reader's turn, and show in a view", async () => {
    const page =
      insert(`${markup('camera="shot"', 'controls id="stage"')}<gl-view for="stage" width="80" height="80"></gl-view>
      <select name="shot"><option>Front<option>Plan</select>`);
    await ready(page);
    const [scene, view, select] = page.children;
    expectNear(view.camera.eye, [0.5, 0, 4]);
    await drag(scene, [20, 0]);
    expect(scene.camera.eye[0]).to.be.below(0);
    select.value = 'Plan';
    select.dispatchEvent(new Event('change', { bubbles: true }));
    await scene.ready;
    expectNear(scene.camera.eye, [0, 0, 4]);
  });

  it("give way to the scene's own attributes, with a warning for an eye", async () => {
    const scene = await mount(markup('camera="Front"', 'fov="90"'));
    expectNear([...scene.camera.eye, ...halves(scene)], [0.5, 0, 4, 1, 1]);
    scene.setAttribute('eye', '0 0 7');
    await scene.ready;
    expectNear(scene.camera.eye, [0, 0, 7]);
    expectProblem(scene, 'camera-overruled');
    scene.firstChild.camera = null;
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });

  it('are where a tour starts, and a step with an eye leaves them', async () => {
    const page = insert(`${markup('camera="Front"')}
      <gl-steps><gl-step duration="0">A</gl-step><gl-step eye="0 20 20" duration="0">B</gl-step></gl-steps>`);
    await ready(page);
    const [scene, steps] = page.children;
    for (const [step, eye] of [
      [1, [0, 20, 20]],
      [0, [0.5, 0, 4]],
    ]) {
      steps.value = step;
      await scene.ready;
      expectNear(scene.camera.eye, eye);
      // The second step's eye is past the file's far plane.
      expect(countPixels(scene)).to.be.above(4);
    }
  });

  it('are chosen on the mesh, which a scene is told', async () => {
    const scene = await mount(markup('', 'camera="Front"'));
    expect(expectProblem(scene, 'misplaced-attribute').message).to.include('<gl-mesh>');
    const placed = await mount(markup('', 'camera="0 1 5"'));
    expect(expectProblem(placed, 'unknown-attribute').message).to.include('"eye"');
  });

  it('are named when another is asked for', async () => {
    const scene = await mount(markup('camera="Frnt"'));
    expect(expectProblem(scene, 'unknown-camera').message).to.include('Did you mean "Front"?');
  });
});

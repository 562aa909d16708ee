import { countPixels, expect, pixelAt, readPixels } from '../support/index.js';
import { mountFigure, pages } from './pages.js';

/** These show what a view volume cuts off, or have a floor, a sky or a glow. */
const REACH_THE_BORDER =
  /^(orthographic-matrix|view-volume|thirty-cubes|seven-colours|cubes-and-pyramids|three-motions|(nearest|linear).*|mip-levels|mirror|roughness|blur|bloom|panorama)$/;

/** Every way to put each slider at one of its ends. */
const endsOf = (sliders) =>
  sliders.reduce(
    (settings, slider) =>
      settings.flatMap((values) =>
        [slider.getAttribute('min') ?? 0, slider.getAttribute('max') ?? 1].map((end) => [...values, +end]),
      ),
    [[]],
  );

describe('A subject is whole in the narrowest picture, wherever its sliders stand', () => {
  for (const [name, page] of Object.entries(pages))
    for (const { id } of page.querySelectorAll('figure')) {
      if (REACH_THE_BORDER.test(id)) continue;
      it(id, async () => {
        const scene = await mountFigure(name, id);
        // The narrowest that style.css lets it be.
        if (scene.hasAttribute('height')) scene.style.height = '160px';
        const sliders = [...scene.parentElement.querySelectorAll('gl-slider')];
        for (const values of endsOf(sliders)) {
          sliders.forEach((slider, k) => (slider.value = values[k]));
          await scene.ready;
          const picture = readPixels(scene);
          const background = pixelAt(picture, 0, 0).join();
          const isCut = (pixel, x, y) =>
            !(x % (picture.width - 1) && y % (picture.height - 1)) && pixel.join() !== background;
          expect(countPixels(picture, isCut), `pixels on the border at ${values}`).to.equal(0);
        }
      });
    }
});

describe('The toon figure', () => {
  it('has as many colours as its slider says, beside the background and the outline', async () => {
    const scene = await mountFigure('shaders', 'toon');
    Object.assign(scene.style, { width: '400px', height: '300px' });
    const slider = scene.parentElement.querySelector('gl-slider');
    for (let paints = +slider.getAttribute('min'); paints <= +slider.getAttribute('max'); paints++) {
      slider.value = paints;
      await scene.ready;
      const areas = new Map();
      for (const color of new Uint32Array(readPixels(scene).data.buffer))
        areas.set(color, (areas.get(color) ?? 0) + 1);
      // Antialiasing makes a few pixels of other colours.
      expect([...areas.values()].filter((area) => area > 300)).to.have.length(paints + 2);
    }
  });
});

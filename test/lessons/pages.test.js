import { countPixels, expect, pixelAt, readPixels } from '../support/index.js';
import { mountFigure, pages } from './pages.js';

const withoutIndentation = (markup) =>
  markup
    .trim()
    .replace(/\n */g, '\n')
    .replace(/(<pre\b[^>]*>) */g, '$1');

for (const [name, page] of Object.entries(pages)) {
  describe(`${name}.html`, () => {
    const figures = [...page.querySelectorAll('figure')];

    it("lists each figure's own markup (else run npm run listings)", () => {
      expect(figures).not.to.be.empty;
      for (const figure of figures) {
        const listed = page.createElement('div');
        listed.innerHTML = figure.querySelector('.markup').textContent;
        const live = figure.querySelector('.live');
        expect(withoutIndentation(listed.innerHTML), figure.id).to.equal(withoutIndentation(live.innerHTML));
      }
    });

    it('uses no id twice', () => {
      const ids = [...page.querySelectorAll('[id]')].map(({ id }) => id);
      expect(ids).to.deep.equal([...new Set(ids)]);
    });

    for (const { id } of figures) {
      it(`draws ${id} with no problem`, async () => {
        const scene = await mountFigure(name, id);
        expect(scene.problems).to.deep.equal([]);
        expect(scene.parentElement.querySelector('gl-steps')?.value ?? 0, 'the opening step').to.equal(0);
        for (const viewer of scene.parentElement.querySelectorAll('gl-scene, gl-view')) {
          const picture = readPixels(viewer);
          const corner = pixelAt(picture, 0, 0).join();
          expect(countPixels(picture, (pixel) => pixel.join() !== corner)).to.be.above(100);
        }
      });
    }
  });
}

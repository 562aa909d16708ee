import { expect, expectProblem } from '../support/index.js';
import { still } from './support.js';

const FRONT = 'eye="0 0 5"';
const dots = (attributes) => `<gl-mesh mode="points" vertices="0 0 0" count="5" ${attributes}></gl-mesh>`;
const hasLookedCloser = () =>
  performance.getEntriesByType('resource').some(({ name }) => /visibility/.test(name));

describe('copies of a dot or a speck', () => {
  // One test, since a page fetches the code for a closer look only once.
  it('are plainly in view where they lie apart, and get a closer look where they are see-through', async () => {
    await still(dots('position="i/2-1 0 0"'), FRONT);
    await still(
      '<gl-mesh count="10000" position="mod(i,100)/33-1.5 floor(i/100)/33-1.5 0" scale=".02"></gl-mesh>',
      FRONT,
    );
    expect(hasLookedCloser()).to.equal(false);
    expectProblem(await still(dots('position="i/2-1 0 0" opacity="0"'), FRONT), 'nothing-in-view');
    expect(hasLookedCloser()).to.equal(true);
  });
});

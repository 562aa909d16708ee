import { FRONT } from '../core/stage.js';
import { expect, expectProblem, hover, mount, mountAll, pixelAt, ready } from '../support/index.js';
import { change, dot, labelsOf, marksOf } from './support.js';

const urlOf = (text) => URL.createObjectURL(new Blob([text]));
const scene = (content) => `<gl-scene ${FRONT}>${content}</gl-scene>`;
const plot = (text, x = 'x') => mount(scene(dot(`data="${urlOf(text)}" position="${x}/10 0 0"`)));

/** The values of a column, as a label writes them for each row. */
async function column(text, name = 'x') {
  const label = `<gl-label data="${urlOf(text)}" visible="1"><gl-output value="${name}" digits="3"></gl-output></gl-label>`;
  return labelsOf(await mount(scene(label))).map(({ text }) => text.replace('−', '-').replace(/\.?0+$/, ''));
}

describe('a table as people save it', () => {
  for (const [how, text] of Object.entries({
    'with commas': 'name,x\na,1.5\nb,-2\nc,1200.25\n',
    'with semicolons, decimal commas and CRLF': 'name;x\r\na;1,5\r\nb;-2\r\nc;1.200,25\r\n',
    'with tabs and a byte-order mark': '\ufeffx\tname\n1.5\ta, b\n−2\tb\n1 200.25\tc',
    'with quotes': '"name", "x"\n"a, ""A""\nand more", "1.5"\nb, -2\nc, "1,200.25"',
    'under a title, with empty rows': 'Results, 2026\n\n,,\nname,x,y\na,1.5,0\n\n,,\nb,-2,0\nc,1200.25,0\n',
    'with units, a total and a note': 'name,x\n,mm\na,1.5\nb,-2\nc,1200.25\nTotal,1199.75\nSource: a ruler,',
    'with a unit in each cell': 'name,x\na,1.5 kg\nb,-2 kg\nc,1200.25 kg',
    'from pandas, in capitals': ',X\n0,1.5\n1,-2\n2,1.20025e3',
    'lined up with spaces': '  name    x\n  a     1.5\n  b      -2\n  c 1200.25',
    'as one column with decimal commas': 'x\n1,5\n-2\n1200,25',
  }))
    it(`reads ${how}`, async () => expect(await column(text)).to.eql(['1.5', '-2', '1200.25']));

  it('names columns by their headings, and keeps text as text', async () => {
    const text = 'Body mass (g),2nd,Element\n3750,1,Na\n4500,2,<b>H</b>';
    expect(await column(text, 'Body_mass_g + _2nd')).to.eql(['3751', '4502']);
    expect(await column(text, 'element')).to.eql(['Na', '<b>H</b>']);
  });

  it('counts a text once however its letters are stored, and tells letter cases apart', async () => {
    const text = 'kind,n\nrose\u0301,1\nros\u00e9,2\nＣｏ,3\nCo,4\nCO,5';
    expect(await column(text, 'kind + 1')).to.eql(['1', '1', '2', '2', '3']);
  });

  it('leaves out and counts the rows that lack a value which is used', async () => {
    const shown = await plot('x,y\n1,\n,2\n3,3\nNA,4');
    expect(marksOf(shown)).to.eql([1, 3]);
    expect(expectProblem(shown, 'table-gaps').message).to.match(/2 of 4 rows.*row 3, in the column "x"/);
    await change(shown, 'gl-mesh', { position: 'y/10 0 0' });
    expect(marksOf(shown)).to.eql([2, 3, 4]);
    expect(expectProblem(shown, 'table-gaps').message).to.include('1 of 4 rows');
  });

  it('refuses a file that is not UTF-8', async () => {
    // Shift JIS, Windows-1252 and UTF-16.
    for (const bytes of ['x,%93%FA%96%7B%0A1,2', 'x,M%F6we%0A1,2', '%FF%FEx%00%0A%001%00']) {
      const page = await mountAll(
        `<gl-scene><gl-mesh data="data:text/csv,${bytes}" position="x 0 0"></gl-mesh></gl-scene>`,
      );
      expect(expectProblem(page.firstElementChild, 'table-not-text').message).to.include('CSV UTF-8');
    }
  });

  for (const [text, code, words] of [
    ['x,y\n1,2\n\n"1,234",3', 'table-doubt', 'Row 4 has "1,234" in the column "x"'],
    ['x,y\n1,2\n2,2\nabout 3,3', 'table-text', 'Row 4 has "about 3" in the column "x"'],
    ['x,y\n2026-01-05,1\n2025-03-01,2', 'table-text', 'Row 2 has "2026-01-05"'],
    ['x,y\n1,2\n2,3\n1,5,2', 'table-ragged', 'Row 4 has 3 cells'],
    ['x,y\n1,2\n2,"3\n4,5', 'table-quote', 'row 3'],
    ['x,x\n1,2', 'table-twins', '"x"'],
    ['1,2\n3,4', 'table-headless', 'row of names'],
    ['x,y\n', 'table-empty', 'no rows'],
    ['PK\x03\x04\0', 'table-not-text', 'CSV UTF-8'],
    ['mass,size\n1,2', 'unknown-column', 'The names here are mass, size.'],
    [`x${',y'.repeat(1000)}\n1${',1'.repeat(1000)}`, 'table-too-large', '1,000 columns'],
  ])
    it(`gives ${code}: ${words}`, async () => {
      const shown = await plot(text);
      expect(expectProblem(shown, code).message).to.include(words);
      expect(shown.problems).to.have.length(1);
    });

  it('reads a file of many pieces whole', async () => {
    const rows = Array.from({ length: 60_000 }, (_, k) => `"row\n${k}",${k},${k}.5`);
    const isRight = 'i == k and x == k + 0.5';
    const shown = await mount(
      scene(
        `<gl-mesh vertices="0 0 0" mode="points" data="${urlOf(`name,k,x\n${rows.join('\n')}`)}" visible="${isRight}"></gl-mesh>`,
      ),
    );
    expect(shown.stats.points).to.equal(60_000);
  });
});

describe('data', () => {
  const TABLE = `<figure id="atoms"><table><tr><th colspan="2">A title<tr><th>kind<th>x
    <tr><td rowspan="2">H<td>-3<tr><td>1<tr><td>O<td>4<tfoot><tr><td>Mean<td>1</table></figure>`;

  it('follows a <table>, and colours by category', async () => {
    const page = await mountAll(
      scene(dot('data="#atoms" position="x/10 0 0" color="nth(kind, red, blue)"')) + TABLE,
    );
    const shown = page.firstElementChild;
    expect(marksOf(shown)).to.eql([-3, 1, 4]);
    expect([35, 55, 70].map((x) => [...pixelAt(shown, x, 50)].join())).to.eql([
      '255,0,0,255',
      '255,0,0,255',
      '0,0,255,255',
    ]);
    page.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>O<td>7');
    await Promise.resolve();
    await ready(page);
    expect(marksOf(shown)).to.eql([-3, 1, 4, 7]);
  });

  it('serves all that a group holds, from an indented <pre>', async () => {
    const group = `<gl-group data="#rows" position="x/10 0 0">${dot('count="size" position="i/10 0 0"')}</gl-group>`;
    const page = await mountAll(`${scene(group)}<pre id="rows">\n\t\tx,size\n\t\t-5,2\n\t\t3,3\n\t</pre>`);
    expect(marksOf(page.firstElementChild)).to.eql([-5, -4, 3, 4, 5]);
  });

  it('takes rows or columns from a script, also the same array again, and can go', async () => {
    const shown = await plot('x\n1');
    const data = [{ x: 2 }, { x: '4' }];
    await change(shown, 'gl-mesh', { data });
    expect(marksOf(shown)).to.eql([2, 4]);
    data.push({ x: -1 });
    await change(shown, 'gl-mesh', { data });
    expect(marksOf(shown)).to.eql([-1, 2, 4]);
    await change(shown, 'gl-mesh', { data: { X: Float32Array.of(5, 6) } });
    expect(marksOf(shown)).to.eql([5, 6]);
    await change(shown, 'gl-mesh', { data: urlOf('x\n-7') });
    expect(marksOf(shown)).to.eql([-7]);
    await change(shown, 'gl-mesh', { data: [[1, 2]] });
    expectProblem(shown, 'table-shape');
    await change(shown, 'gl-mesh', { data: null, position: '0.3 0 0' });
    expect([marksOf(shown), shown.problems]).to.eql([[3], []]);
  });

  it('says which id is missing, and that count has no place beside it', async () => {
    const page = await mountAll(scene(dot('data="#atom" position="x 0 0"')) + TABLE);
    const shown = page.firstElementChild;
    expect(shown.problems.map(({ code }) => code)).to.eql([expectProblem(shown, 'missing-table').code]);
    await change(shown, 'gl-mesh', { data: '#atoms', count: 2 });
    expectProblem(shown, 'count-with-data');
  });

  it("shows a row's cells under the pointer", async () => {
    const shown = await plot('x,Name (full)\n-3,<i>Ada</i>\n4,Bo');
    const card = () =>
      [...shown.shadowRoot.querySelector('[part=row]').children].map((cell) => cell.textContent);
    await hover(shown, { at: [35, 50] });
    expect(card()).to.eql(['x', '-3', 'Name (full)', '<i>Ada</i>']);
    await hover(shown, { at: [50, 10] });
    expect(card()).to.eql([]);
  });
});

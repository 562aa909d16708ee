import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { marked, Renderer } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { isExample } from './examples.js';
import { liveExample } from './live.js';

marked.use(gfmHeadingId(), {
  renderer: {
    code(token) {
      return Renderer.prototype.code.call(this, token) + (token.live ?? '');
    },
  },
});

const textOf = (html) => html.replace(/<.*?>/g, '');

/** Links are written for the repository. The pages stand one folder deeper, in dist/docs/. */
const relink = (html) =>
  html
    .replace(/href="\.\.\/README\.md[^"]*"/g, 'href="../demo/index.html"')
    .replace(/href="(?:(?:\.\.\/)?(?:bench|docs)\/)?([\w-]+)\.md\b/g, 'href="$1.html')
    .replace(/(href|src)="\.\.\/(?!\.\.)/g, '$1="../../');

/** Gives each cell the heading of its column, which a phone shows in front of it. */
const labelCells = (html) =>
  html.replace(/<table>[^]*?<\/table>/g, (table) => {
    const headings = [...table.matchAll(/<th\b.*?>(.*?)<\/th>/g)].map(([, heading]) => textOf(heading));
    let cell = 0;
    return table.replace(/<td\b/g, () => `<td data-column="${headings[cell++ % headings.length]}"`);
  });

async function pageOf(name, markdown) {
  let examples = 0;
  const walkTokens = async (token) => {
    if (isExample(token)) token.live = await liveExample(`${name}-${++examples}`, token.text);
  };
  const html = labelCells(relink(await marked.parse(markdown, { async: true, walkTokens })));
  return { file: `${name}.html`, html, title: textOf(html.match(/<h1.*?>(.*?)<\/h1>/)?.[1] ?? name) };
}

/** The README's tables of the manual's pages. */
function contents() {
  const [section] = readFileSync('README.md', 'utf8').match(/(?<=^#)# Manual$[^]*\|$/m);
  return section;
}

/** The pages that every page links to. The front page lists the rest. */
const MENU = [
  'index',
  'tutorial',
  'models',
  'plots',
  'tables',
  'classroom',
  'shaders',
  'embedding',
  'export',
  'reference',
];

/** Writes the manual as web pages into dist/docs/, for the demo to link to. */
export async function writeDocPages() {
  cpSync('docs', 'dist/docs', { recursive: true, filter: (path) => !path.endsWith('.md') });
  cpSync('scripts/docs/assets', 'dist/docs', { recursive: true });
  const pages = [
    await pageOf('index', contents()),
    await pageOf('results', readFileSync('bench/results.md', 'utf8')),
  ];
  for (const file of readdirSync('docs').filter((name) => name.endsWith('.md')))
    pages.push(await pageOf(file.replace(/\.md$/, ''), readFileSync(`docs/${file}`, 'utf8')));
  const menu = MENU.map((name) => pages.find(({ file }) => file === `${name}.html`));
  for (const page of pages) {
    const link = (to) => `<a href="${to.file}"${to === page ? ' aria-current="page"' : ''}>${to.title}</a>`;
    writeFileSync(
      `dist/docs/${page.file}`,
      `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · gl-scene</title>
<link rel="icon" href="../../demo/icon.svg">
<link rel="stylesheet" href="manual.css">
<script src="frames.js" data-manual></script>
<nav><a href="../../demo/index.html">gl-scene</a>${menu.map(link).join('')}</nav>
<main>${page.html}</main>
</html>
`,
    );
  }
}

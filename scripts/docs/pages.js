import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';

marked.use(gfmHeadingId());

const textOf = (html) => html.replace(/<.*?>/g, '');

/** Links in docs/ are written for the repository. The pages stand one folder deeper, in dist/docs/. */
const relink = (html) =>
  html
    .replace(/href="\.\.\/README\.md[^"]*"/g, 'href="../demo/index.html"')
    .replace(/href="([\w-]+)\.md\b/g, 'href="$1.html')
    .replace(/(href|src)="\.\.\//g, '$1="../../');

/** Gives each cell the heading of its column, which a phone shows in front of it. */
const labelCells = (html) =>
  html.replace(/<table>[^]*?<\/table>/g, (table) => {
    const headings = [...table.matchAll(/<th\b.*?>(.*?)<\/th>/g)].map(([, heading]) => textOf(heading));
    let cell = 0;
    return table.replace(/<td\b/g, () => `<td data-column="${headings[cell++ % headings.length]}"`);
  });

function pageOf(file, markdown) {
  const html = labelCells(relink(marked.parse(markdown)));
  return { file, html, title: textOf(html.match(/<h1.*?>(.*?)<\/h1>/)?.[1] ?? file) };
}

/** The README's table of the manual's pages. */
function contents() {
  const [table] = readFileSync('README.md', 'utf8').match(/(^\|.*\s+){2}(^\|.*\]\(docs\/.*\s+)+/m);
  return `# Manual\n\n${table.replaceAll('](docs/', '](')}`;
}

/** Writes the manual as web pages into dist/docs/, for the demo to link to. */
export function writeDocPages() {
  cpSync('docs', 'dist/docs', { recursive: true, filter: (path) => !path.endsWith('.md') });
  cpSync('scripts/docs/manual.css', 'dist/docs/manual.css');
  const pages = [
    pageOf('index.html', contents()),
    ...readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => pageOf(file.replace(/md$/, 'html'), readFileSync(`docs/${file}`, 'utf8'))),
  ];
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
<nav><a href="../../demo/index.html">gl-scene</a>${pages.map(link).join('')}</nav>
<main>${page.html}</main>
</html>
`,
    );
  }
}

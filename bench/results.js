import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const FILE = 'bench/results.md';
const HEAD = `# Benchmark results

\`npm run bench -- --record\` writes this file. [Performance](../docs/performance.md) has the method. In brackets is how
many times better gl-scene's figure is; below 1 it is worse.
`;

const headingOf = (section) => section.trim().split('\n')[0];

/** Puts a case's table into the results, in place of its last one. */
export async function record(table) {
  const sections = existsSync(FILE)
    ? readFileSync(FILE, 'utf8')
        .split(/^(?=## )/m)
        .slice(1)
    : [];
  const at = sections.findIndex((section) => headingOf(section) === headingOf(table));
  sections[at < 0 ? sections.length : at] = table;
  const text = [HEAD, ...sections].join('\n\n');
  writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
}

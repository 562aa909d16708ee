import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const FILE = 'bench/results.md';
const HEAD = `# Benchmark results

\`npm run bench -- --record\` writes this file. [Performance](../docs/performance.md) has the method. In brackets is how
many times better gl-scene's figure is; below 1 it is worse.
`;

const headingOf = (section) => section.trim().split('\n')[0];

const caseOf = (section) => /^## (.*) \(\w+\)$/.exec(headingOf(section))[1];

/** Puts a case's table into the results, in place of its last one. The file has the cases of `names`, in their order. */
export async function record(table, names) {
  const sections = existsSync(FILE)
    ? readFileSync(FILE, 'utf8')
        .split(/^(?=## )/m)
        .slice(1)
    : [];
  const at = sections.findIndex((section) => headingOf(section) === headingOf(table));
  sections[at < 0 ? sections.length : at] = table;
  const ordered = names.flatMap((name) => sections.filter((section) => caseOf(section) === name));
  const text = [HEAD, ...ordered].join('\n\n');
  writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
}

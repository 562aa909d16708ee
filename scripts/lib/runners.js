import { readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { chromiumPath } from './chromium.js';

const noTests = () => ({ passed: [], failed: [], skipped: [] });

/** The test files among these files and folders; with none, all but the slow ones of test/package. */
export const testFiles = (paths) =>
  (paths.length ? paths : ['test'])
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true }).map((file) => join(path, file))
        : path,
    )
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.test.js'))
    .filter((file) => paths.length || !file.startsWith('test/package/'))
    .sort();

/** Whole-page tests and those of the build and the package run in Node. The rest run inside the browser. */
export const isNodeTest = (file) => /test\/(pages|build|package)\//.test(file);

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** Runs files under Web Test Runner, and lists the tests by outcome. `overrides` go over its configuration. */
export async function browserTests(files, overrides) {
  const outcomes = noTests();
  if (!files.length) return outcomes;
  const { startTestRunner, defaultReporter } = await import('@web/test-runner');
  const { default: config } = await import('../../web-test-runner.config.js');
  const runner = await startTestRunner({
    config: { ...config, files, reporters: [defaultReporter({ reportTestProgress: false })], ...overrides },
    readCliArgs: false,
    readFileConfig: false,
    autoExitProcess: false,
  });
  const hasPassed = await new Promise((resolve) => runner.on('stopped', resolve));
  for (const session of runner.sessions.all()) {
    const file = relative('.', session.testFile);
    for (const { name, skipped, passed } of testsIn(session.testResults)) {
      outcomes[skipped ? 'skipped' : passed ? 'passed' : 'failed'].push(`${file}: ${name}`);
    }
    // A file that did not load or finish has no failed test to show for it.
    outcomes.failed.push(...session.errors.map(({ message }) => `${file}: ${message}`));
  }
  if (!hasPassed && !outcomes.failed.length) outcomes.failed.push('The browser did not finish.');
  return outcomes;
}

/** Runs files under node:test, one at a time, and lists the tests by outcome. */
export async function nodeTests(files) {
  const outcomes = noTests();
  if (!files.length) return outcomes;
  await chromiumPath();
  const note = (outcome, { file, name }) => outcomes[outcome].push(`${relative('.', file ?? '')}: ${name}`);
  const results = run({ files, concurrency: 1, timeout: 20 * 60_000 })
    .on('test:pass', (test) => test.details.type === 'suite' || note(test.skip ? 'skipped' : 'passed', test))
    .on('test:fail', (test) => test.details.error.failureType === 'subtestsFailed' || note('failed', test));
  const report = results.compose(new spec());
  report.pipe(process.stdout);
  await finished(report);
  return outcomes;
}

/** Prints the failed tests of all runners and the totals, and ends the process. */
export function finish(runs) {
  const all = (outcome) => runs.flatMap((outcomes) => outcomes[outcome]);
  const total = (outcome) => all(outcome).length;
  if (total('failed')) console.log(['\nFailed:', ...all('failed')].join('\n  '));
  if (total('skipped')) console.log(`\n${total('skipped')} skipped`);
  process.stdout.write(`\n${total('passed')} passed, ${total('failed')} failed\n`, () =>
    process.exit(total('failed') || !total('passed') ? 1 : 0),
  );
}

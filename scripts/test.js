// npm test: installs, builds and runs every test but those of test/package.
// npm test -- FILES: makes the development build and runs those files. --full and --no-build change the build.
import { buildFor, testArguments } from './lib/setup.js';

const { flags, paths } = testArguments();
buildFor(flags, paths);

const { browserTests, nodeTests, finish, isNodeTest, testFiles } = await import('./lib/runners.js');
const files = testFiles(paths);
// Either runner alone spends much of its time waiting for frames. Each has a browser of its own.
finish(
  await Promise.all([
    browserTests(files.filter((file) => !isNodeTest(file))),
    nodeTests(files.filter(isNodeTest)),
  ]),
);

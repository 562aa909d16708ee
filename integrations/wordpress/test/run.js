// npm run test:wordpress: installs what it needs, builds, and tests the plug-in in Debian's WordPress.
// With --no-build it zips the plug-in again round the library that is in dist/.
import { buildFor, testArguments } from '../../../scripts/lib/setup.js';
import { installWordPress } from './packages.js';

installWordPress();
const { flags, paths } = testArguments();
buildFor(flags, []);

const { writeWordPressPlugin } = await import('../zip.js');
const { finish, nodeTests, testFiles } = await import('../../../scripts/lib/runners.js');
writeWordPressPlugin();
finish([await nodeTests(testFiles(paths.length ? paths : ['integrations/wordpress/test']))]);

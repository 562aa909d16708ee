import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { aptInstall, findProgram } from '../../../scripts/lib/system.js';

export const MARIADB = '/usr/sbin/mariadbd';
/** A Debian suite to take WordPress from, such as `sid`, in place of this system's own. */
const SUITE = process.env.WORDPRESS_SUITE;
const CACHE = SUITE ? `.cache/wordpress-${SUITE}` : '.cache/wordpress';
export const WORDPRESS = `${CACHE}/usr/share/wordpress`;

/** None of these starts a service. */
const INSTALLED = ['php-cli', 'php-mysql', 'php-xml', 'mariadb-server-core'];
/** These are only unpacked, since installing WordPress would also install and start Apache. */
const UNPACKED = [
  'wordpress',
  'wordpress-theme-twentytwentythree',
  'libjs-lodash',
  'libjs-underscore',
  'libphp-phpmailer',
  'php-getid3',
];

const hasPhp = () =>
  spawnSync('php', ['-r', 'exit(extension_loaded("mysqli") && extension_loaded("dom") ? 0 : 1);']).status ===
  0;

/** Options for apt-get that read SUITE from this system's mirror, with lists of their own in `folder`. */
function suiteOptions(folder) {
  const mirrors = execFileSync('apt-get', ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian']);
  const [mirror] = String(mirrors).split('\n');
  const key = '/usr/share/keyrings/debian-archive-keyring.gpg';
  mkdirSync(`${folder}/partial`, { recursive: true });
  writeFileSync(`${folder}.list`, `deb [signed-by=${key}] ${mirror} ${SUITE} main\n`);
  const options = [
    `Dir::Etc::SourceList=${folder}.list`,
    'Dir::Etc::SourceParts=-',
    `Dir::State::Lists=${folder}`,
    `Dir::Cache=${folder}`,
  ].flatMap((option) => ['-o', option]);
  execFileSync('apt-get', ['-qq', ...options, 'update']);
  return options;
}

/** Gets PHP, MariaDB and WordPress from Debian's packages, or ends the process with what to do. */
export function installWordPress() {
  const isReady = () => findProgram('apt-get') && hasPhp() && existsSync(MARIADB);
  if (!isReady()) aptInstall(INSTALLED);
  if (!isReady()) {
    console.error(`This test needs Debian, and: sudo apt-get install ${INSTALLED.join(' ')}`);
    process.exit(1);
  }
  if (existsSync(CACHE)) return;
  const cwd = `${CACHE}-download`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const options = SUITE ? suiteOptions(resolve(cwd, 'lists')) : [];
  execFileSync('apt-get', ['-qq', ...options, 'download', ...UNPACKED], { cwd });
  for (const file of readdirSync(cwd).filter((name) => name.endsWith('.deb'))) {
    execFileSync('dpkg', ['-x', file, '.'], { cwd });
  }
  renameSync(cwd, CACHE);
}

// A new WordPress in a temporary folder: PHP's own server on loopback, and MariaDB on a socket in that folder.
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { serve } from '../../../scripts/lib/server.js';
import { PLUGIN_ZIP } from '../zip.js';
import { MARIADB, WORDPRESS } from './packages.js';

const HERE = 'integrations/wordpress/test';

/** Resolves once a server has written `readyText` to its log. */
const whenLogged = (server, readyText) =>
  new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => readyText.test((log += text)) && resolve());
    server.on('error', reject).on('exit', () => reject(new Error(`${server.spawnfile} ended:\n${log}`)));
  });

const config = (constants) => `<?php
${Object.entries(constants)
  .map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`)
  .join('\n')}
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

/** Gives `{ url, password, php, phpLog }`. `onEnd` takes the function that removes the site. */
export async function startSite(onEnd) {
  const folder = mkdtempSync(join(tmpdir(), 'gl-scene-'));
  const [root, data, socket, log] = ['site', 'data', 'socket', 'php.log'].map((name) => join(folder, name));
  const servers = [];
  const start = (command, args, readyText) => {
    servers.push(spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] }));
    return whenLogged(servers.at(-1), readyText);
  };
  onEnd(async () => {
    await Promise.all(servers.map((server) => server.kill('SIGKILL') && once(server, 'exit')));
    rmSync(folder, { recursive: true });
  });

  const { url, close } = await serve();
  close();
  // Debian's links lead to the other unpacked packages, and cpSync makes them absolute.
  cpSync(WORDPRESS, root, { recursive: true });
  cpSync(`${HERE}/test-site.php`, `${root}/wp-content/mu-plugins/test-site.php`);
  cpSync(`${HERE}/classic-theme`, `${root}/wp-content/themes/classic`, { recursive: true });
  rmSync(`${root}/wp-config.php`);
  writeFileSync(
    `${root}/wp-config.php`,
    config({
      DB_NAME: 'wordpress',
      DB_USER: 'root',
      DB_PASSWORD: '',
      DB_HOST: `localhost:${socket}`,
      DB_CHARSET: 'utf8mb4',
      WP_HOME: url,
      WP_SITEURL: url,
      WP_DEFAULT_THEME: 'twentytwentythree',
      WP_HTTP_BLOCK_EXTERNAL: true,
      DISABLE_WP_CRON: true,
      FS_METHOD: 'direct',
      WP_DEBUG: true,
      WP_DEBUG_DISPLAY: false,
      WP_DEBUG_LOG: log,
    }),
  );

  // A folder in the data directory is an empty database.
  mkdirSync(`${data}/wordpress`, { recursive: true });
  const database = [
    '--no-defaults',
    '--skip-networking',
    '--skip-grant-tables',
    `--user=${userInfo().username}`,
  ];
  await start(MARIADB, [...database, `--datadir=${data}`, `--socket=${socket}`], /ready for connections/);

  const runPhp = async (...args) => (await promisify(execFile)('php', args)).stdout;
  const password = randomUUID();
  await runPhp(`${HERE}/install.php`, root, password, resolve(PLUGIN_ZIP));
  const settings = ['opcache.enable_cli=1', 'upload_max_filesize=8M'].flatMap((line) => ['-d', line]);
  await start('php', ['-q', ...settings, '-S', new URL(url).host, '-t', root], /started/);

  return {
    url,
    password,
    /** The value of a PHP expression inside WordPress. */
    php: async (expression) =>
      JSON.parse(
        await runPhp('-r', `require $argv[1]; echo json_encode(${expression});`, `${root}/wp-load.php`),
      ),
    phpLog: () => (existsSync(log) ? readFileSync(log, 'utf8') : ''),
  };
}

/** Logs in by the form. Gives the cookies, and a function that posts to the REST API as that user. */
export async function logIn({ url, password }, name) {
  const body = new URLSearchParams({ log: name, pwd: password });
  const answer = await fetch(`${url}/wp-login.php`, { method: 'POST', body, redirect: 'manual' });
  const cookies = answer.headers.getSetCookie().map((line) => line.split(';')[0]);
  const headers = { cookie: cookies.join('; ') };
  const nonce = await fetch(`${url}/wp-admin/admin-ajax.php?action=rest-nonce`, { headers });
  headers['X-WP-Nonce'] = await nonce.text();
  async function send(route, fields) {
    const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    return (await fetch(`${url}/?rest_route=/wp/v2/${route}`, { method: 'POST', headers, body })).json();
  }
  return { cookies, send };
}

import { createRequire } from 'node:module';
import { OLDEST_BROWSERS } from '../lib/browsers.js';

/** MDN's tables of which browser has what. */
export const mdn = createRequire(import.meta.url)('@mdn/browser-compat-data');

export const TABLES = { api: mdn.api, 'javascript.builtins': mdn.javascript.builtins };

const versionOf = (text) => parseFloat(`${text}`.replace('≤', ''));

const holdsIn = (version) => (statement) =>
  !statement.flags &&
  !statement.prefix &&
  !statement.alternative_name &&
  versionOf(statement.version_added) <= version &&
  !(versionOf(statement.version_removed) <= version);

/** Those of the oldest browsers that lack a feature, such as `api.URL.canParse_static`. Nothing if MDN has no such entry. */
export function browsersLacking(feature, browsers = OLDEST_BROWSERS) {
  const support = feature
    .split('.')
    .reduce((table, key) => (Object.hasOwn(table ?? {}, key) ? table[key] : undefined), mdn)
    ?.__compat?.support;
  return (
    support &&
    Object.entries(browsers)
      .filter(([name, version]) => ![support[name] ?? []].flat().some(holdsIn(version)))
      .map(([name, version]) => `${name} ${version}`)
  );
}

export const isTooNew = (feature) => browsersLacking(feature)?.length > 0;

/** Every global and member that one of these browsers lacks, as `[name]` or `[owner, member]`. */
export function newMembers(browsers) {
  const isLacking = (...path) => browsersLacking(path.join('.'), browsers)?.length > 0;
  return Object.entries(TABLES).flatMap(([path, table]) =>
    Object.entries(table).flatMap(([owner, members]) =>
      isLacking(path, owner)
        ? [[owner]]
        : Object.keys(members).flatMap((member) => (isLacking(path, owner, member) ? [[owner, member]] : [])),
    ),
  );
}

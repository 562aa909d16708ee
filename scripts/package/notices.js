import { readdirSync, readFileSync } from 'node:fs';

const read = (path) => readFileSync(`node_modules/${path}`, 'utf8').trim();

const apache = (holder) => `Copyright ${holder}\n\n${read('typescript/LICENSE.txt')}`;

const ZSTANDARD = `Zstandard, which is compiled into it (BSD-3-Clause)

Copyright (c) 2016-present, Yann Collet, Facebook, Inc. All rights reserved.

Redistribution and use in source and binary forms, with or without modification, are permitted provided that the
following conditions are met:

 * Redistributions of source code must retain the above copyright notice, this list of conditions and the following
   disclaimer.
 * Redistributions in binary form must reproduce the above copyright notice, this list of conditions and the following
   disclaimer in the documentation and/or other materials provided with the distribution.
 * Neither the name Facebook nor the names of its contributors may be used to endorse or promote products derived from
   this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR IMPLIED WARRANTIES,
INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE FOR ANY DIRECT, INDIRECT, INCIDENTAL,
SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY,
WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE OF
THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.`;

/** Packages that name their licence but do not hold its text. */
const MISSING_TEXTS = {
  draco3dgltf: () => apache('The Draco Authors, https://github.com/google/draco'),
};

/** Other makers' work that a package only passes on, by its folder. The package's own licence does not cover it. */
const PASSED_ON = {
  'three/examples/jsm/libs/basis': () =>
    [
      'Basis Universal (Apache-2.0)',
      apache('(C) 2019-2024 Binomial LLC, https://github.com/BinomialLLC/basis_universal'),
      ZSTANDARD,
    ].join('\n\n'),
};

/** The package, or the folder in `PASSED_ON`, that a module comes from. */
function originOf(id) {
  const [, path, name] = id.replaceAll('\\', '/').match(/.*node_modules\/(((?:@[^/]+\/)?[^/]+).*)/) ?? [];
  return Object.keys(PASSED_ON).find((folder) => path?.startsWith(`${folder}/`)) ?? name;
}

function notice(name) {
  if (PASSED_ON[name]) return PASSED_ON[name]();
  const { version, license } = JSON.parse(read(`${name}/package.json`));
  const files = readdirSync(`node_modules/${name}`).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const text = files.map((file) => read(`${name}/${file}`)).join('\n\n') || MISSING_TEXTS[name]?.();
  if (!text) throw new Error(`${name} is bundled but has no licence file. Add its text to MISSING_TEXTS.`);
  // The MPL asks that whoever gets the code is told where its source is.
  const source = license.startsWith('MPL')
    ? `It is unmodified. Its source is the npm package ${name}@${version}.\n\n`
    : '';
  return `${name} ${version} (${license})\n\n${source}${text}`;
}

/** The licences of the packages that these bundled modules come from. */
export function notices(moduleIds) {
  const names = moduleIds.flatMap((id) => originOf(id) ?? []);
  const sections = [
    'The builds of gl-scene contain code from these packages.',
    ...[...new Set(names)].sort().map(notice),
  ];
  return `${sections.join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

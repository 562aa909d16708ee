import { writeFileSync } from 'node:fs';
import { writeWordPressPlugin } from '../../integrations/wordpress/zip.js';
import { readManifest } from '../manifest/tags.js';
import { editorData } from './editors.js';
import { notices } from './notices.js';
import { typeFiles } from './types.js';

/** Adds to dist/ what ships beside the scripts: types, editor data, notices and the WordPress plug-in. */
export async function writePackageFiles(moduleIds) {
  const manifest = readManifest();
  const files = {
    ...(await typeFiles(manifest)),
    ...editorData(manifest),
    'THIRD-PARTY-NOTICES.txt': notices(moduleIds),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(`dist/${name}`, text);
  writeWordPressPlugin();
}

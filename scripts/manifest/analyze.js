import { readdirSync, readFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer/index.js';
import { attributeDecorators } from './attributes.js';

const isPublic = (member) =>
  member.attribute || (member.description && !member.static && (member.privacy ?? 'public') === 'public');

/** The custom elements manifest of the source: the tags, with their documented, public members. */
export function analyze() {
  const sources = readdirSync('src', { recursive: true })
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .filter((file) => /^src\/elements\/.*\.ts$/.test(file))
    .sort()
    .map((file) => ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  const manifest = create({ modules: sources, plugins: [attributeDecorators()] });
  for (const module of manifest.modules) {
    module.declarations = module.declarations.filter(({ tagName }) => tagName);
    for (const tag of module.declarations) {
      tag.members = tag.members?.filter(isPublic);
      // Without those of HTML itself, such as `hidden`.
      tag.attributes = tag.attributes?.filter(({ fieldName }) => fieldName);
    }
    module.exports = module.exports.filter(({ declaration }) =>
      module.declarations.some(({ name }) => name === declaration.name),
    );
  }
  return { ...manifest, modules: manifest.modules.filter(({ declarations }) => declarations.length) };
}

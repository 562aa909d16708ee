import { readFileSync } from 'node:fs';
import { ts } from '@custom-elements-manifest/analyzer/index.js';

/** The fields of an interface in the source, with their comments. A manifest has no place for interfaces. */
export function fieldsOf(file, interfaceName) {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const { members } = source.statements.find(({ name }) => name?.text === interfaceName);
  return members.map(({ name, type, jsDoc }) => ({
    name: name.text,
    type: type.getText(),
    description: jsDoc?.[0].comment,
  }));
}

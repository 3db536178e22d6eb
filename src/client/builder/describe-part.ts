import { sentenceCase } from '../../core/definition/names.ts';
import { textIn, valueIn } from '../../core/editing/document.ts';
import type { YamlValue } from '../../core/editing/write-yaml.ts';
import type { Path } from '../../core/editing/path.ts';
import { b } from './messages.ts';

/** A part of the file in words, such as "The field “Total” of Claim". It needs only the file's data, which may have faults. */
export function describePart(document: YamlValue, path: Path): string {
  const text = (...at: Path): string => textIn(valueIn(document, at));
  const label = (...at: Path): string => text(...at, 'label') || sentenceCase(String(at.at(-1)));
  const [section, name, third] = path as [string, string, Path[number] | undefined];
  const words = b.parts;
  const table = label('entities', name);
  const own = { name: label(...path) };
  switch (section) {
    case 'entities':
      return third === undefined
        ? words.table(own)
        : words[third === 'define' ? 'define' : 'field']({ ...own, table });
    case 'workflows': {
      if (third === undefined) return words.actions({ table });
      const action = label(section, name, third);
      if (path.length === 3) return words.action({ action, table });
      return path[3] === 'input' ? words.input({ ...own, action }) : words.step({ action, table });
    }
    case 'rules': {
      if (third === undefined) return words.rules({ table });
      const said =
        text(...path, 'label') ||
        text(...path, 'message') ||
        text('errors', text(...path, 'error'), 'message');
      return said ? words.rule({ message: said, table }) : words.unnamedRule({ table });
    }
    case 'roles':
      if (third === undefined) return words.role(own);
      return words.grant({ role: label(section, name), table: label('entities', text(...path, 'entity')) });
    case 'screens':
      if (third === undefined) return words.screen(own);
      if (third === 'colors') return words.color({ ...own, screen: label(section, name) });
      return words.tile({
        name: text(...path, 'label') || label('screens', text(...path, 'screen') || text(...path, 'entity')),
        screen: label(section, name),
      });
    case 'errors':
      return words.error({ message: text(...path, 'message') });
    default:
      return section === 'calls' ? words.call(own) : words.constant(own);
  }
}

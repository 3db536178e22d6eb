// Works out from the English messages which arguments each takes. `npm run messages` writes them down for the compiler.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parse, TYPE } from '@formatjs/icu-messageformat-parser';

export const DECLARATION = new URL('../src/core/messages/arguments.generated.ts', import.meta.url);
const LIST_TAGS = ['and', 'or', 'join'];

/** A language's messages by their paths, such as `records.value.required`. */
export function messagesIn(language) {
  const folder = new URL(`../src/locales/${language}/`, import.meta.url);
  const flatten = (path, value) =>
    typeof value === 'string'
      ? [[path, value]]
      : Object.entries(value).flatMap(([key, inner]) => flatten(`${path}.${key}`, inner));
  const files = readdirSync(folder).filter((file) => file.endsWith('.json') && file !== 'language.json');
  return new Map(
    files
      .sort()
      .flatMap((file) => flatten(file.slice(0, -5), JSON.parse(readFileSync(new URL(file, folder), 'utf8')))),
  );
}

function typeOf(element, inList) {
  if (element.type === TYPE.plural || element.type === TYPE.number) return 'number';
  if (element.type === TYPE.select && 'true' in element.options) return 'boolean';
  return inList ? 'List' : 'Text';
}

/** The names that a message uses, each with its type, or with `tag`. */
export function namesIn(message) {
  const names = new Map();
  const visit = (elements, inList) => {
    for (const element of elements) {
      if (element.type === TYPE.literal || element.type === TYPE.pound) continue;
      const type = element.type === TYPE.tag ? 'tag' : typeOf(element, inList);
      if (type !== 'Text' || !names.has(element.value)) names.set(element.value, type);
      visit(element.children ?? [], inList || LIST_TAGS.includes(element.value));
      for (const option of Object.values(element.options ?? {})) visit(option.value, inList);
    }
  };
  visit(parse(message), false);
  return names;
}

/** What a message gets along with the argument `name`. */
export const derivedFrom = (name) => [`has${name[0].toUpperCase()}${name.slice(1)}`, `${name}Count`];

export function declaration() {
  const lines = [...messagesIn('en')].flatMap(([path, message]) => {
    const names = namesIn(message);
    const derived = [...names.keys()].flatMap(derivedFrom);
    const members = [...names]
      .filter(([name, type]) => type !== 'tag' && !derived.includes(name))
      .map(([name, type]) => `${name}: ${names.has(derivedFrom(name)[0]) ? `Optional<${type}>` : type}`);
    return members.length > 0 ? [`  '${path}': { ${members.join('; ')} };`] : [];
  });
  return `// Written by "npm run messages" from src/locales/en.
type Text = string | number;
type List = readonly string[];
type Optional<Value> = Value | null | undefined;

export interface Arguments {
${lines.join('\n')}
}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(DECLARATION, declaration());

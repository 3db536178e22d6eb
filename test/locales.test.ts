import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DECLARATION, declaration, derivedFrom, messagesIn, namesIn } from '../scripts/message-arguments.js';
import { compile, tagsOf } from '../src/core/messages/compile.ts';
import { LANGUAGES, parseMessages, readGrammar } from '../src/core/messages/locale-files.ts';
import {
  expressionMessages,
  handbookMessages,
  planMessages,
  recordMessages,
} from '../src/core/messages/topics.ts';

const english = messagesIn('en');

describe.each(LANGUAGES)('the language %s', (language) => {
  const messages = messagesIn(language);

  it('has the keys of English', () => {
    expect([...messages.keys()].sort()).toEqual([...english.keys()].sort());
  });

  it('uses only its own tags and the arguments of English', () => {
    const tags = Object.keys(tagsOf(readGrammar(language)));
    const unknown = [...messages].flatMap(([path, message]) => {
      const given = [...namesIn(english.get(path) ?? '')].filter(([, type]) => type !== 'tag');
      const known = given.flatMap(([name]) => [name, ...derivedFrom(name)]);
      return [...namesIn(message)]
        .filter(([name, type]) =>
          type === 'tag' ? !tags.includes(name) : !known.includes(name) || tags.includes(name),
        )
        .map(([name]) => `${path}: ${name}`);
    });
    expect(unknown).toEqual([]);
  });
});

it('declares the arguments that English has (if not, run "npm run messages")', () => {
  expect(readFileSync(DECLARATION, 'utf8')).toBe(declaration());
});

it('has no message that nothing uses', () => {
  const root = new URL('../src/', import.meta.url);
  const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test|\.generated)\.tsx?$/.test(file))
    .map((file) => readFileSync(new URL(file, root), 'utf8'));
  const code = sources.join('\n');
  const matches = (pattern: RegExp) =>
    new Set(code.match(pattern)?.flatMap((found) => found.match(/\w+/g) ?? []));
  // As `.key`, as `'key'`, or in `const { key } =`.
  const named = matches(/\.\w+|'\w+'|\{[\w\s,:]+\}(?= =|:|\))/g);
  // A group such as `kinds[kind]` or `Object.values(messages.head)` uses all that is in it.
  const takenWhole = matches(/\w+(?=\[[^\]])|(?<=(?:\b[tb]|[mM]essages)(?:\.\w+)*\.)\w+(?=[),}])/g);
  const onPages = new Set(code.match(/(?<=\bt\.)\w+(\.\w+)*/g));

  const unused = [...english.keys()].filter((path) => {
    const [topic, ...keys] = path.split('.');
    if (topic === 'ui' && !keys.some((_, last) => onPages.has(keys.slice(0, last + 1).join('.'))))
      return true;
    return !named.has(keys.at(-1)) && !keys.slice(0, -1).some((group) => takenWhole.has(group));
  });
  expect(unused).toEqual([]);
});

describe('a message', () => {
  it('falls back to English where a translation lacks it', () => {
    const catalogue = parseMessages(
      { save: 'Save', rows: { some: '{count} rows', none: 'No rows', named: 'No {name}' } },
      { rows: { none: 'Geen rijen', named: 'Niets' } },
    );
    const { save, rows } = compile(catalogue, 'nl', {});
    expect([save, rows.some({ count: 2 }), rows.none, rows.named({ name: 'x' })]).toEqual([
      'Save',
      '2 rows',
      'Geen rijen',
      'Niets',
    ]);
  });

  it('takes an argument as text, whatever it looks like', () => {
    const record = `<lower>{author}</lower> '{# $& other`;
    expect(recordMessages('en').mentioned({ author: 'true', record })).toBe(
      `true mentioned you on ${record}`,
    );
  });

  it('follows the habits of its language', () => {
    const inBoth = (say) => ['en-US', 'de-AT'].map(say);
    expect(
      inBoth((tag) => handbookMessages(tag).purpose.keeps({ plurals: ['Tasks', 'IBANs', 'Teams'] })),
    ).toEqual(['It keeps tasks, IBANs and teams.', 'Die App verwaltet Tasks, IBANs und Teams.']);
    expect(inBoth((tag) => planMessages(tag).filled({ field: 'a.b', count: 1200 }))).toEqual([
      'a.b is filled in 1,200 records.',
      'a.b wird in 1.200 Datensätzen gefüllt.',
    ]);
    expect(expressionMessages('de').among({ list: 'alle anderen Teams' })).toBe(
      'enthalten in allen anderen Teams',
    );
  });

  it('keeps code apart from the text around it', () => {
    expect(handbookMessages('en').rules.lock.rich({ entity: 'Claim', condition: { code: 'a < b' } })).toEqual(
      ['Nobody can edit or delete the claim while ', { code: 'a < b' }, '.'],
    );
  });
});

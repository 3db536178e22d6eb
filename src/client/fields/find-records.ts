import { isWrittenText } from '../../core/fields/field-types.ts';
import { looksLikeId } from '../../core/fields/ref.ts';
import type { AppView, EntityView } from '../../core/protocol/app-view.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { recordsApi, type RefScope } from '../api/records.ts';
import { columnAt, named, type Field } from '../model/app.ts';
import { describeRecords } from '../model/descriptions.ts';
import { cellAt } from '../model/values.ts';
import { asText } from './field-ui.ts';
import { namedBy, simplified, type Matches, type Option } from './options.ts';

const SHOWN = 30;
/** People look through a tree more than they search it. */
const SHOWN_OF_TREE = 100;
/**
 * The longest list in a filter, in URL characters. A filter repeats each name for the title and the key, and
 * in several spellings.
 */
const LONGEST_LIST = 600;
const LONGEST_NAME = 1200;
/** The server limits a search, and the start of a long title is enough to find it by. */
const SEARCHED = { words: 10, characters: 200 };

/** Lists of literals, each short enough for a filter. */
function literalLists(texts: string[]): string[][] {
  const lists: string[][] = [];
  let room = 0;
  for (const text of texts) {
    const size = encodeURIComponent(JSON.stringify(text)).length + 3;
    if (size > LONGEST_NAME) continue;
    if (size > room) {
      lists.push([]);
      room = LONGEST_LIST;
    }
    lists.at(-1)?.push(text);
    room -= size;
  }
  return lists;
}

/** The path to what a record is called, through refs where its title is one. */
function titlePath(app: AppView, entity: EntityView, depth = 0): string | null {
  const target = named(app.entities, named(entity.fields, entity.title)?.to);
  const inner = target && depth < 3 ? titlePath(app, target, depth + 1) : null;
  return inner ? `${entity.title}.${inner}` : entity.title;
}

/** The ways in which a name may be stored. A title that is a number is shown after its entity's label. */
function spellingsOf(target: EntityView, text: string): string[] {
  const [lowered, prefix] = [text.toLowerCase(), `${target.label.toLowerCase()} `];
  const number = lowered.startsWith(prefix) ? /^\d+$/.exec(lowered.slice(prefix.length)) : null;
  return [lowered.normalize('NFC'), lowered.normalize('NFD'), ...(number ?? [])];
}

function namedFilter(app: AppView, target: EntityView, texts: string[], loosely: boolean): string {
  const spellings = [...new Set(texts.flatMap((text) => spellingsOf(target, text)))];
  const tests = [...new Set([titlePath(app, target), target.key])].flatMap((path) => {
    const field = path && columnAt(app, target, path)?.field;
    if (!field || field.to) return [];
    const name = isWrittenText(field) ? path : `string(${path})`;
    if (!loosely) return `${name}.lower() in ${JSON.stringify(spellings)}`;
    return spellings.map((spelling) => `${name}.isLike(${JSON.stringify(spelling)})`);
  });
  const ids = target.key === 'id' ? texts.filter(looksLikeId) : [];
  return [...tests, ...(ids.length > 0 ? [`id in ${JSON.stringify(ids)}`] : [])].join(' || ') || 'false';
}

/** The fields to ask for, and how records that have them are offered. */
function optionReader(
  app: AppView,
  target: EntityView,
): { fields: string; read: (records: RecordJson[]) => Option[] } {
  const textAt = (record: RecordJson, path: string): string => asText(cellAt(record, path)?.value ?? null);
  return {
    fields: [
      ...new Set(['id', ...target.codes, ...target.details, columnAt(app, target, target.key)?.path ?? 'id']),
    ].join(','),
    read: (records) =>
      describeRecords(app, target, records).map((description, index) => {
        const record = records[index]!;
        return {
          value: record.id,
          ...description,
          depth: record._outline?.depth,
          aliases: [record._title ?? '', textAt(record, target.key)].filter(Boolean),
          codes: target.codes.map((name) => textAt(record, name)).filter(Boolean),
        };
      }),
  };
}

/**
 * The records that each text names, by their title or their key, in any case. The texts have no outer spaces.
 * `loosely` also finds a name whose accents are left out. It takes a test for each text, so it is for one that is typed.
 */
export async function findNamed(
  app: AppView,
  field: Field,
  texts: string[],
  { scope, loosely = false }: { scope?: RefScope; loosely?: boolean } = {},
): Promise<Map<string, Option[]>> {
  const found = new Map<string, Option[]>();
  const target = named(app.entities, field.to);
  if (!target?.can.read) return found;
  const { fields, read } = optionReader(app, target);
  for (let open of literalLists([...new Set(texts)])) {
    const candidates: Option[] = [];
    let after: string | null = null;
    do {
      const filter = namedFilter(app, target, open, loosely);
      const page = await recordsApi.list(target.name, { ...scope, filter, fields, limit: 100, after });
      candidates.push(...read(page.items));
      for (const text of open) found.set(text, namedBy(candidates, text));
      after = page.next;
      // A text that matches this many records is ambiguous anyway, so the next request leaves it out.
      open = open.filter((text) => (found.get(text)?.length ?? 0) < SHOWN);
    } while (after && open.length > 0);
  }
  return found;
}

/**
 * Whether the option displays the text, since a search also looks in fields that are not shown. A number does
 * not match part of a longer one.
 */
function showsText({ label, detail = '' }: Option, text: string): boolean {
  if (/^\d+$/.test(text)) return label.match(/\d+/g)?.some((number) => number === text) ?? false;
  const shown = simplified(`${label} ${detail}`);
  return simplified(text)
    .split(' ')
    .every((word) => shown.includes(word));
}

/** The records that a ref may point at and that fit the text, with those that it names in full before all others. */
export async function findRecords(
  app: AppView,
  field: Field,
  text: string,
  scope?: RefScope,
  signal?: AbortSignal,
): Promise<Matches> {
  const target = named(app.entities, field.to);
  if (!target?.can.read) return { options: [], named: [] };
  const { fields, read } = optionReader(app, target);
  const search = [...text.split(/\s+/, SEARCHED.words).join(' ')].slice(0, SEARCHED.characters).join('');
  const sort = target.title ? columnAt(app, target, target.title)?.path : undefined;
  const outline = text === '' && target.fields.some(({ tree }) => tree);
  const shape = outline ? { outline, limit: SHOWN_OF_TREE } : { limit: SHOWN };
  const page = await recordsApi.list(target.name, { ...scope, search, sort, fields, ...shape }, signal);
  const [listed, more] = [read(page.items), page.next !== null];
  if (text === '') return { options: listed, more, named: [] };

  const lookUp = async (within?: RefScope): Promise<Option[]> =>
    (await findNamed(app, field, [text], { scope: within, loosely: true })).get(text) ?? [];
  // The record may lie beyond the first page, or have a name that a search does not cover, such as its id.
  const further = more || listed.length === 0 ? await lookUp(scope) : [];
  const all = [...new Map([...listed, ...further].map((option) => [option.value, option])).values()];
  const byName = namedBy(all, text);
  const exact =
    byName.length > 0
      ? byName
      : all.filter(({ codes }) => codes?.some((code) => simplified(code) === simplified(text)));
  const options = [...new Set([...exact, ...all])];
  if (exact.length > 0) return { options, more, named: exact };

  const barred = scope !== undefined && (await lookUp()).length > 0;
  const shown = more || barred ? [] : all.filter((option) => showsText(option, text));
  const completion = shown.length === 1 ? shown[0] : undefined;
  return { options: [...new Set([...shown, ...all])], more, named: [], completion, barred };
}

import { looksLikeId } from '../../../../core/fields/ref.ts';
import type { AppView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { recordsApi, type RefScope } from '../../../api/records.ts';
import { asText, type Entry } from '../../../fields/field-ui.ts';
import { t } from '../../../messages/catalogue.ts';
import { columnAt, named, type Field } from '../../../model/app.ts';
import { cellAt, titleOf } from '../../../model/values.ts';
import { folded, unreadable } from './cell-text.ts';

const LONGEST_LIST = 1200;
const TEXTUAL = ['text', 'longtext', 'email', 'url', 'phone', 'sequence'];

/** Lists of literals, each short enough for a filter. */
function literalLists(texts: string[]): string[][] {
  const lists: string[][] = [];
  let room = 0;
  for (const text of texts) {
    const size = encodeURIComponent(JSON.stringify(text)).length + 3;
    if (size > LONGEST_LIST) continue;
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

function namedFilter(app: AppView, target: EntityView, texts: string[]): string {
  const paths = [...new Set([titlePath(app, target), target.key])];
  const tests = paths.flatMap((path) => {
    const field = path && columnAt(app, target, path)?.field;
    if (!field || field.to) return [];
    return `${TEXTUAL.includes(field.type) ? path : `string(${path})`}.lower() in ${JSON.stringify(texts.map(folded))}`;
  });
  const ids = target.key === 'id' ? texts.filter(looksLikeId) : [];
  return [...tests, ...(ids.length > 0 ? [`id in ${JSON.stringify(ids)}`] : [])].join(' || ') || 'false';
}

/** The records that each text names, by their title or their key. */
export async function findNamed(
  app: AppView,
  field: Field,
  texts: string[],
  scope?: RefScope,
): Promise<Map<string, RecordJson[]>> {
  const found = new Map<string, RecordJson[]>();
  const target = named(app.entities, field.to);
  if (!target?.can.read) return found;
  const fields = columnAt(app, target, target.key)?.path ?? 'id';
  for (const list of literalLists([...new Set(texts.map((text) => text.trim()))])) {
    const query = { ...scope, filter: namedFilter(app, target, list), fields, limit: 100 };
    const matches = new Map<string, RecordJson[]>();
    let after: string | null = null;
    do {
      const page = await recordsApi.list(target.name, { ...query, after });
      for (const record of page.items) {
        const names = [record._title ?? '', asText(cellAt(record, target.key)?.value ?? null)];
        for (const name of new Set(names.map(folded)))
          matches.set(name, [...(matches.get(name) ?? []), record].slice(0, 2));
      }
      after = page.next;
      // A text that has two records is ambiguous however many more there are, so the rest is asked for without it.
      const open = list.filter((text) => (matches.get(folded(text))?.length ?? 0) < 2);
      if (open.length === 0) break;
      query.filter = namedFilter(app, target, open);
    } while (after);
    for (const text of list) found.set(folded(text), matches.get(folded(text)) ?? []);
  }
  return found;
}

export function refEntry(
  app: AppView,
  field: Field,
  text: string,
  [record, another]: RecordJson[] = [],
): Entry {
  const target = named(app.entities, field.to);
  if (!record || !target) return unreadable(text, t.paste.noRecord(field.label, text.trim()));
  if (another) return unreadable(text, t.paste.severalRecords(field.label, text.trim()));
  return { value: record.id, title: titleOf(target, record) };
}

/** What is typed into a ref's cell and sent off before its list answers. A part of a title serves where only one record has it. */
export async function typedRef(app: AppView, field: Field, text: string, scope?: RefScope): Promise<Entry> {
  try {
    const exact = (await findNamed(app, field, [text], scope)).get(folded(text)) ?? [];
    const query = { ...scope, search: text, fields: 'id', limit: 2 };
    return refEntry(
      app,
      field,
      text,
      exact.length > 0 ? exact : (await recordsApi.list(field.to ?? '', query)).items,
    );
  } catch (error) {
    return unreadable(text, (error as Error).message);
  }
}

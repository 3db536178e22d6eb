import { codeFields, detailFields } from '../../../core/access/details.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { field, literal, oneOf, self } from '../../../core/expression/build.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { isInteger, parseFieldValue } from '../../../core/fields/field-types.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { SearchReply } from '../../../core/protocol/search.ts';
import { shortened } from '../../../core/shortened.ts';
import { fetchPage, LONGEST_TITLE } from '../../records/read/fetch.ts';
import { fold } from '../../../core/text/fold.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { listRecords } from '../../records/read/list.ts';
import { projectionOf } from '../../records/read/projection.ts';
import type { Reader } from '../../records/read/reader.ts';

type Item = SearchReply['groups'][number]['items'][number];

const CONSIDERED = 25;
const SHOWN = 5;

/**
 * Ranks a title: 0 if it equals the text, then one that starts with it, one that contains its words, and any
 * other.
 */
function distance(title: string | null, text: string): number {
  const folded = fold(title ?? '');
  return [
    folded === text,
    folded.startsWith(text),
    text.split(' ').every((word) => folded.includes(word)),
    true,
  ].indexOf(true);
}

/** The records whose key, or other unique text, is what was typed or scanned. A scanner may send it in either case. */
async function findByCode(
  reader: Reader,
  entity: Entity,
  code: string,
  fields: string[],
): Promise<RecordJson[]> {
  const spellings = [...new Set([code, code.toUpperCase(), code.toLowerCase()])];
  const shape = projectionOf(reader.caller, entity, { fields });
  const found: RecordJson[] = [];
  for (const codeField of codeFields(entity, reader.caller.access)) {
    const type = typeOfField(codeField);
    const given = isInteger(codeField) && /^\d{1,15}$/.test(code) ? [Number(code)] : spellings;
    const values = given.flatMap((one) => {
      const parsed = parseFieldValue(codeField, one);
      return parsed.ok && parsed.value !== null ? [literal(fromJson(parsed.value, type), type)] : [];
    });
    if (values.length === 0) continue;
    const where = [oneOf(field(self(entity), codeField), values)];
    const { fetched } = await fetchPage(reader, shape, { where, limit: SHOWN }, true);
    found.push(...fetched.map(({ record }) => record));
  }
  return found;
}

/**
 * Searches every entity that the caller may read. A record whose code is the text comes first, and then, of the newest
 * matches, those whose title fits best.
 */
export async function searchEverything(
  reader: Reader,
  { search, details }: { search?: string; details?: boolean },
): Promise<SearchReply> {
  if (!search) throw badRequest('search must have a word to look for.');
  const { app, access, limits } = reader.caller;
  const text = fold(search).trim().replace(/\s+/g, ' ');
  const limit = Math.min(CONSIDERED, limits.pageRecords);
  const rankOf = ({ title, by_code }: Item): number => (by_code ? -1 : distance(title, text));
  const groups: SearchReply['groups'] = [];
  for (const entity of app.entities.values()) {
    if (!access.may('read', entity)) continue;
    const fields = ['id', ...(details ? detailFields(app, entity, access).map(({ name }) => name) : [])];
    const { items, next } = await listRecords(reader, entity, {
      search,
      sort: ['-id'],
      fields,
      titles: true,
      limit,
    });
    const coded = await findByCode(reader, entity, search.trim(), fields);
    const found = [...new Map([...coded, ...items].map((record) => [record.id, record])).values()]
      .map((record): Item => {
        const title = record._title ? shortened(record._title, LONGEST_TITLE) : null;
        return {
          id: record.id,
          title,
          ...(coded.some(({ id }) => id === record.id) && { by_code: true }),
          ...(details && { record: { ...record, _title: title } }),
        };
      })
      .sort((a, b) => rankOf(a) - rankOf(b));
    if (found.length > 0)
      groups.push({
        entity: entity.name,
        items: found.slice(0, SHOWN),
        more: found.length > SHOWN || next !== null,
      });
  }
  return { groups: groups.sort((a, b) => rankOf(a.items[0]!) - rankOf(b.items[0]!)) };
}

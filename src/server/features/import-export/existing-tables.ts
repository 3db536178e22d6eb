import type { Entity, Field } from '../../../core/definition/model.ts';
import { isWritable } from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import { isFreeLine, isState } from '../../../core/fields/field-types.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import type { ExistingTable } from '../../../sheets/infer/draft.ts';
import { tableOfRows } from '../../../sheets/table/table-of-rows.ts';
import { shortValuesOfAll, textsOfAll } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';

/** A table's keys and titles are held in memory while its links are looked for. */
const MOST_RECORDS = 200_000;

/** Whether a record can be made from this field alone. People get an account, which takes more. */
function isEnough({ caller }: Reader, field: Field): boolean {
  const isNeeded = (other: Field): boolean =>
    other.required && isWritable(other) && !isState(other) && other.default === undefined && !other.initial;
  return (
    field.entity !== caller.app.user &&
    isWritable(field) &&
    (isFreeLine(field) || field === field.entity.key) &&
    [...field.entity.fields.values()].every((other) => other === field || !isNeeded(other))
  );
}

/** By id, each record's texts in `fields`. Null if there are too many. */
async function textsOf(
  reader: Reader,
  entity: Entity,
  fields: Field[],
): Promise<Map<string, string[]> | null> {
  const rows = new Map<string, string[]>();
  const put = (id: string, field: Field, text: string): void => {
    if (!rows.has(id))
      rows.set(
        id,
        fields.map(() => ''),
      );
    rows.get(id)![fields.indexOf(field)] = text;
  };
  for (const field of fields) {
    if (field === entity.key) {
      for await (const page of shortValuesOfAll(reader, entity, [field])) {
        for (const row of page) put(row.id as string, field, String(row[field.name] ?? ''));
        if (rows.size > MOST_RECORDS) return null;
      }
    } else {
      for await (const page of textsOfAll(reader, entity, asText(self(entity)))) {
        for (const [id, text] of page) put(id, field, text);
        if (rows.size > MOST_RECORDS) return null;
      }
    }
  }
  return rows;
}

/** The entities as sheets of their keys and titles, as the caller may read them. */
export async function readExisting(
  reader: Reader,
  entities: Entity[],
): Promise<{ existing: ExistingTable[]; notices: string[] }> {
  const { language } = reader.caller;
  const [existing, notices] = [[] as ExistingTable[], [] as string[]];
  for (const entity of entities) {
    const { name, label, plural, key, title } = entity;
    const named = [...new Set([key, title])].filter(
      (field): field is Field => field !== null && !field.system,
    );
    const fields = named.filter((field) => field === title || !field.target);
    const rows = await textsOf(reader, entity, fields);
    if (!rows) notices.push(sheetMessages(language).links.tooLarge({ table: plural, most: MOST_RECORDS }));
    const shown = rows ? fields : [];
    existing.push({
      entity: name,
      label,
      plural,
      table: tableOfRows(
        { file: plural, language },
        shown.map((field) => field.label),
        [...(rows?.values() ?? [])],
      ),
      ids: [...(rows?.keys() ?? [])],
      members: [entity.fields, entity.lists, entity.defines].flatMap((members) => [...members.keys()]),
      fields: shown.map((field) => (field.target ? '' : field.name)),
      addsBy: shown.map((field) => (isEnough(reader, field) ? field.name : null)),
    });
  }
  return { existing, notices };
}

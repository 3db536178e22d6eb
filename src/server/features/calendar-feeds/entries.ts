import { menuOf } from '../../../core/access/screen-views.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { isFile, valueKindOf } from '../../../core/fields/field-types.ts';
import { formatFieldValue } from '../../../core/format/field-value.ts';
import type { Region } from '../../../core/format/region.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import type { Caller } from '../../records/actor.ts';
import { listRecords } from '../../records/read/list.ts';
import type { Reader } from '../../records/read/reader.ts';

const MOST_ENTRIES = 2000;

export interface FeedEntry {
  id: string;
  /** Of the record's page. */
  path: string;
  /** Dates, which include the end, or instants, which do not. */
  start: string;
  end: string | null;
  allDay: boolean;
  title: string;
  /** Each of the entry's values after its label. */
  details: string[];
}

/** The calendar or timeline of this name, as the caller has it in their menu. */
export function calendarOf({ app, access }: Caller, name: string): CalendarView | null {
  const screen = menuOf(app, access).find((one) => one.name === name);
  return screen?.type === 'calendar' || screen?.type === 'timeline' ? screen : null;
}

const memberOf = <Value>(object: Record<string, Value> | undefined, name: string): Value | undefined =>
  object && Object.hasOwn(object, name) ? object[name] : undefined;

/** Empty where the value is, or where the read path has left it out. */
function textAt(region: Region, entity: Entity, record: RecordJson, [name = '', ...rest]: string[]): string {
  const [field, value] = [entity.fields.get(name), memberOf(record, name)];
  if (!field || value === undefined || value === null) return '';
  if (rest.length > 0) return textAt(region, field.target!, value as RecordJson, rest);
  if (isFile(field)) return ([value].flat() as { name: string }[]).map((file) => file.name).join(', ');
  if (!field.target) return formatFieldValue(value as FieldValue, field, region);
  return [memberOf(record._titles, name) ?? (value as RecordJson)._title].flat().filter(Boolean).join(', ');
}

/** What is to come or under way, soonest first. The room that is left goes to the past, latest first. */
export async function readEntries(reader: Reader, screen: CalendarView): Promise<FeedEntry[]> {
  const { app, limits, evalContext } = reader.caller;
  const { from, to, by, color, card } = screen;
  const entity = app.entities.get(screen.entity)!;
  const allDay = valueKindOf(entity.fields.get(from)!) === 'date';
  const named = [by, color].flatMap((name) =>
    name ? { path: name, label: entity.fields.get(name)!.label } : [],
  );
  const shown = [...new Map([...card, ...named].map(({ path, label }) => [path, label]))];
  const fields = [...new Set([from, to ?? from, ...shown.map(([path]) => path)])];

  const present = allDay ? `date("${evalContext.today}")` : `datetime("${evalContext.now}")`;
  const isAhead = `${from} >= ${present}${to ? ` || (${from} != null && ${to} >= ${present})` : ''}`;
  const isPast = `${from} < ${present}${to ? ` && (${to} == null || ${to} < ${present})` : ''}`;
  const records: RecordJson[] = [];
  for (const [filter, sort] of [
    [isAhead, from],
    [isPast, `-${from}`],
  ] as const) {
    let after: string | null | undefined;
    while (after !== null && records.length < MOST_ENTRIES) {
      const limit = Math.min(limits.pageRecords, MOST_ENTRIES - records.length);
      const request = { screen: screen.name, filter, sort: [sort], fields, titles: true, limit, after };
      const page = await listRecords(reader, entity, request);
      records.push(...page.items);
      after = page.next;
    }
  }

  return records.map((record) => {
    const text = (path: string): string => textAt(app, entity, record, path.split('.'));
    const words = card.map(({ path }) => text(path)).filter(Boolean);
    // Another program has no column or row for the resource, so the title names it.
    const title = [...(words.length > 0 ? words : [record._title ?? entity.label]), by && text(by)];
    return {
      id: record.id,
      path: `/r/${entity.name}/${record.id}`,
      start: record[from] as string,
      end: ((to && memberOf(record, to)) ?? null) as string | null,
      allDay,
      title: [...new Set(title)].filter(Boolean).join(' · '),
      details: shown.flatMap(([path, label]) => (text(path) ? `${label}: ${text(path)}` : [])),
    };
  });
}

import Big from 'big.js';
import { figureView } from '../../../core/access/screen-views.ts';
import { figuresOf, type FigureTile } from '../../../core/definition/screens.ts';
import { inRange } from '../../../core/expression/number-functions.ts';
import { toFieldValue } from '../../../core/expression/values.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { AggregateGroup, FieldValue } from '../../../core/protocol/records.ts';
import type { Figure, TileReply } from '../../../core/protocol/dashboards.ts';
import { groupRecords, useMoreCores } from '../../records/read/aggregate.ts';
import { conditionsOf } from '../../records/read/filter.ts';
import type { Reader } from '../../records/read/reader.ts';
import { selectionOfGroup, unsavedFigure } from '../../records/read/selections.ts';

export { pivotRecords } from '../../records/read/pivot.ts';

const MOST_PERIODS = 120;
const MOST_NAMES = 30;

function figureOf({ measure, name }: FigureTile, group: AggregateGroup | undefined): Figure {
  const count = group?.count ?? 0;
  return {
    value: measure ? (group?.[measure.total]?.value ?? null) : count,
    count,
    unit: group?.units?.value,
    screen: name,
  };
}

const magnitude = ({ value, count }: Figure): Big =>
  /^-?\d+(\.\d+)?$/.test(String(value)) ? new Big(String(value)) : new Big(count);

/** Groups in the order in which a chart reads best, and no more than it can draw. */
function arranged({ group }: FigureTile, groups: TileReply['groups']): TileReply['groups'] {
  const type = group?.type;
  const choices = type?.kind === 'text' ? type.choices?.map((choice): FieldValue => choice.value) : undefined;
  if (choices) return [...choices, null].flatMap((value) => groups.filter(({ key }) => key === value));
  if (type?.kind !== 'text' && type?.kind !== 'record') return groups.slice(-MOST_PERIODS);
  return groups.toSorted((a, b) => magnitude(b).cmp(magnitude(a))).slice(0, MOST_NAMES);
}

/** Computes the overall figure from those of the groups, where that is possible without a second query. */
function addedUp({ measure }: FigureTile, groups: AggregateGroup[]): AggregateGroup | null {
  if (groups.length === 0 || (measure && (measure.total !== 'sum' || measure.path.at(-1)!.measuredBy)))
    return null;
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  if (!measure) return { key: null, count };
  const total = groups.reduce((sum, group) => sum.plus(group.sum!.value as string), new Big(0));
  return { key: null, count, sum: { value: toFieldValue(inRange(total), measure.path.at(-1)!) } };
}

/** A dashboard's figure and its groups, over the records that the caller may read. */
export async function tileOf(reader: Reader, name: string, filter?: string): Promise<TileReply> {
  const { app, access } = reader.caller;
  const tile =
    unsavedFigure(reader.caller, name) ?? figuresOf(app).find((candidate) => candidate.name === name);
  if (!tile || !figureView(tile, access))
    throw new Refusal('NOT_FOUND', `There is no tile "${name.slice(0, 100)}".`);
  const { entity, where, measure, group } = tile;
  const conditions = [...(where ? [where] : []), ...conditionsOf(reader.caller, entity, { filter })];
  const query = { where: conditions, totals: measure ? [{ ...measure, name: 'value' }] : [] };
  // A tile may use several cores, unlike a caller's own query, because the author defined it and it has an
  // index.
  if (!filter) await useMoreCores(reader);
  const parts = group ? await groupRecords(reader, entity, { ...query, groups: [group] }) : [];
  const whole = addedUp(tile, parts) ?? (await groupRecords(reader, entity, { ...query, groups: [] }))[0];
  const groups = parts.map((one) => {
    const key = one.key as FieldValue;
    return { ...figureOf(tile, one), key, title: one.title, screen: selectionOfGroup(tile, key) };
  });
  const shown = arranged(tile, groups);
  return { ...figureOf(tile, whole), groups: shown, left_out: groups.length - shown.length };
}

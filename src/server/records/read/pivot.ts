import { groupingView, maySummarise, valueSpec } from '../../../core/access/summary-views.ts';
import { asGrouping } from '../../../core/definition/load-summaries.ts';
import type { Entity } from '../../../core/definition/model.ts';
import type { Summary } from '../../../core/definition/screens.ts';
import { TRUE } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { reportMessages } from '../../../core/messages/topics.ts';
import { MOST_GROUPINGS, TOTALS } from '../../../core/protocol/constants.ts';
import type { Pivot, PivotQuery } from '../../../core/protocol/pivots.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import { readSelection } from '../../../core/protocol/selection.ts';
import { selectGroups, type SelectedGroup } from '../../db/entities/aggregate.ts';
import { indexInGroupOrder } from '../../db/entities/indexes.ts';
import type { Caller } from '../actor.ts';
import { totalledPath, useMoreCores } from './aggregate.ts';
import { callersExpression, conditionsOf } from './filter.ts';
import { Headings, type Heading } from './pivot-headings.ts';
import { requireReadable, withinReply, type Reader } from './reader.ts';
import { searchCandidates } from './search-words.ts';
import { summaryNamed } from './selections.ts';
import { figureOf, measuresOf } from './subtotals.ts';

/** Without subtotals and empty cells. */
const MOST_CELLS = 20_000;
const MOST_COLUMNS = 400;

/** The pivot or tile that `screen` names, unless the caller asks for a layout of their own. */
function definedSummary(caller: Caller, entity: Entity, request: PivotQuery): Summary | null {
  if (request.rows || request.columns || TOTALS.some((total) => request[total])) return null;
  const summary = summaryNamed(caller, entity, readSelection(request.screen ?? '').name);
  if (summary && !maySummarise(summary, caller.access))
    throw new Refusal('NOT_FOUND', `There is no pivot "${summary.name.slice(0, 100)}".`);
  return summary;
}

function askedSummary(caller: Caller, entity: Entity, request: PivotQuery): Summary {
  const groupings = (parameter: 'rows' | 'columns'): Expression[] => {
    const texts = request[parameter] ?? [];
    if (texts.length > MOST_GROUPINGS) throw badRequest(`Give ${parameter} at most ${MOST_GROUPINGS} times.`);
    return texts.map((text) => {
      const group = callersExpression(caller, entity, parameter, text);
      if (group.kind === 'field' && isFile(group.field))
        throw badRequest(`In ${parameter}: files make no groups.`);
      return asGrouping(group);
    });
  };
  const [total, other] = TOTALS.filter((one) => request[one]);
  if (other) throw badRequest(`A pivot has one total, so give ${total} or ${other}.`);
  const measure = total ? { total, path: totalledPath(caller, entity, total, request[total]!) } : null;
  if (isFile(measure?.path.at(-1))) throw badRequest(`There is no ${total} of files.`);
  const summary = {
    name: '',
    entity,
    where: null,
    measure,
    rows: groupings('rows'),
    columns: groupings('columns'),
  };
  // The reply describes its fields, so none of them may be hidden.
  if (!maySummarise(summary, caller.access)) throw badRequest('A pivot takes only fields that you may read.');
  return summary;
}

/** Where the caller's grants test each record, the planner knows better which index to start from. */
function usableIndex({ caller: { app, access }, connection }: Reader, summary: Summary): string | undefined {
  const { entity, name } = summary;
  const readsAll =
    access.rowCondition(entity) === TRUE &&
    [...entity.fields.values()].every(
      (field) => !access.mayRead(field) || access.memberCondition(field) === TRUE,
    );
  const isIndexed = !app.unapplied && !name.startsWith('{');
  return readsAll && isIndexed ? indexInGroupOrder(summary, connection.dialect) : undefined;
}

async function arrange(
  reader: Reader,
  summary: Summary,
  groups: SelectedGroup[],
): Promise<Pick<Pivot, 'rows' | 'columns'>> {
  const [down, across] = [new Headings(summary.rows), new Headings(summary.columns)];
  const cells = new Map<Heading, Map<Heading, SelectedGroup[]>>();
  for (const group of groups) {
    const columns = across.add(group.keys.slice(summary.rows.length));
    for (const row of down.add(group.keys)) {
      const inRow = cells.get(row) ?? cells.set(row, new Map()).get(row)!;
      for (const column of columns) (inRow.get(column) ?? inRow.set(column, []).get(column)!).push(group);
    }
  }
  if (across.size > MOST_COLUMNS)
    throw new Refusal('TOO_LARGE', (language) =>
      reportMessages(language).tooManyColumns({ most: MOST_COLUMNS }),
    );

  const columns = await across.listed(reader, 'after');
  const places = new Map(columns.map((column, place) => [column, place]));
  const rows = (await down.listed(reader, 'before')).map((row) => ({
    keys: row.keys,
    title: row.title,
    cells: [...cells.get(row)!]
      .map(([column, parts]) => ({ column: places.get(column)!, ...figureOf(summary, parts) }))
      .sort((a, b) => a.column - b.column),
  }));
  return { rows, columns: columns.map(({ keys, title }) => ({ keys, title })) };
}

/** A count or a total by rows and columns, with all subtotals, from one pass over the records that the caller may read. */
export async function pivotRecords(reader: Reader, entity: Entity, request: PivotQuery): Promise<Pivot> {
  const { caller, connection } = reader;
  requireReadable(caller, entity);
  const defined = definedSummary(caller, entity, request);
  const summary = defined ?? askedSummary(caller, entity, request);
  const where = conditionsOf(caller, entity, request);
  const ids = await searchCandidates(reader, entity, request.search);
  const isAsDefined =
    defined?.name === request.screen && defined !== null && !request.filter && !request.search;
  const index = isAsDefined ? usableIndex(reader, summary) : undefined;
  // As with a tile, only what the author defined may use several cores.
  if (isAsDefined && !index) await useMoreCores(reader);

  const most = Math.min(MOST_CELLS, caller.limits.replyRecords);
  const selected = await selectGroups(connection, caller.view, {
    entity,
    ids,
    where,
    groups: [...summary.rows, ...summary.columns],
    measures: measuresOf(summary),
    limit: most + 1,
    index,
  });
  if (selected.length > most)
    throw new Refusal('TOO_LARGE', (language) => reportMessages(language).tooManyCells({ most }));

  const groups = selected.filter(({ count }) => count > 0);
  return withinReply(caller, {
    total: summary.measure?.total ?? 'count',
    value: valueSpec(summary),
    rows_by: summary.rows.map((group) => groupingView(group)),
    columns_by: summary.columns.map((group) => groupingView(group)),
    ...(groups.length > 0 ? await arrange(reader, summary, groups) : { rows: [], columns: [] }),
  });
}

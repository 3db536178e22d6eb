import {
  isReservedEntityName,
  isReservedFieldName,
  LOWER_SNAKE,
  MAX_NAME_LENGTH,
  USER,
} from '../../core/definition/names.ts';
import { isDated } from '../../core/fields/field-types.ts';
import { aboutLimit, type Limits } from '../../core/limits.ts';
import type { ProposalProblem } from '../../core/protocol/proposal.ts';
import { sourceName } from '../read/source.ts';
import { cited, columnName, dateOrderDoubt } from '../table/spelling.ts';
import { counted, quoted } from '../wording.ts';
import { firstMisfit } from './column-type.ts';
import type { DraftColumn, DraftTable } from './draft.ts';

function nameFault(
  wanted: string | undefined,
  given: string,
  isReserved: (name: string) => boolean,
): string | null {
  if (wanted === undefined) return null;
  if (!LOWER_SNAKE.test(wanted) || wanted.length > MAX_NAME_LENGTH) {
    return `The name ${quoted(wanted)} must start with a letter and have at most ${MAX_NAME_LENGTH} of a to z, digits and _.`;
  }
  if (isReserved(wanted)) return `The name ${quoted(wanted)} is reserved.`;
  return wanted === given ? null : `The name ${quoted(wanted)} is used twice.`;
}

function typeFault(draft: DraftColumn): string | null {
  const { type } = draft.correction;
  if (type === undefined || draft.fitting.includes(type)) return null;
  const misfit = firstMisfit(draft, type);
  return `It cannot be ${type}, because ${misfit ? `of ${cited(misfit)}` : 'not all of its values would be kept'}.`;
}

function correctionFaults(column: DraftColumn): (string | null)[] {
  const { field, link, owned } = column.correction;
  return [
    nameFault(field, column.field, isReservedFieldName),
    typeFault(column),
    link && !column.target
      ? 'It cannot be that link: each of its values must be in the other column, just once.'
      : null,
    owned && column.parent.owner !== column
      ? 'Its records cannot be lines: that takes one link to another table, with a value in every row.'
      : null,
  ];
}

function columnProblems(draft: DraftColumn): ProposalProblem[] {
  const { parent, column, type, dates } = draft;
  const problem = (code: ProposalProblem['code'], message: string): ProposalProblem => ({
    code,
    table: parent.id,
    column: draft.id,
    message: `${sourceName(parent.table.source)}, ${columnName(column)}: ${message}`,
  });
  const problems = correctionFaults(draft).flatMap((fault) =>
    fault ? [problem('BAD_CORRECTION', fault)] : [],
  );
  const { ambiguous } = column.profile.date;
  if (isDated({ type }) && dates.value === null && ambiguous) {
    problems.push(problem('DATE_ORDER', dateOrderDoubt(ambiguous)));
  }
  return problems;
}

/** What keeps the included tables from becoming an app. */
export function problemsOf(tables: DraftTable[], limits: Limits): ProposalProblem[] {
  const problems: ProposalProblem[] = [];
  const add = (code: ProposalProblem['code'], message: string, draft?: DraftTable): unknown =>
    problems.push({
      code,
      table: draft?.id ?? null,
      column: null,
      message: draft ? `${sourceName(draft.table.source)}: ${message}` : message,
    });
  if (tables.length === 0) add('NO_TABLES', 'There is no table to make an app from.');
  if (tables.length >= limits.entities) {
    add('TOO_LARGE', `There are ${counted(tables.length, 'table')}. ${aboutLimit(limits, 'entities')}`);
  }
  for (const draft of tables) {
    const fault = nameFault(
      draft.correction.entity,
      draft.entity,
      (name) => name === USER || isReservedEntityName(name),
    );
    if (fault) add('BAD_CORRECTION', fault, draft);
    if (draft.columns.length === 0)
      add('BAD_CORRECTION', 'Keep at least one column, or leave the table out.', draft);
    if (draft.columns.length > limits.fields) {
      add(
        'TOO_LARGE',
        `It has ${counted(draft.columns.length, 'column')}. ${aboutLimit(limits, 'fields')}`,
        draft,
      );
    }
    problems.push(...draft.columns.flatMap(columnProblems));
  }
  return problems;
}

import {
  isReservedEntityName,
  isReservedFieldName,
  LOWER_SNAKE,
  MAX_NAME_LENGTH,
  USER,
} from '../../core/definition/names.ts';
import { isDated } from '../../core/fields/field-types.ts';
import { aboutLimit, type Limits } from '../../core/limits.ts';
import { sheetMessages, type SheetMessages } from '../../core/messages/topics.ts';
import type { ProposalProblem } from '../../core/protocol/proposal.ts';
import { sourceName } from '../read/source.ts';
import { cited, columnName, dateOrderDoubt } from '../table/spelling.ts';
import { quoted } from '../wording.ts';
import { firstMisfit } from './column-type.ts';
import type { DraftColumn, DraftTable } from './draft.ts';
import { tableLabels } from './labels.ts';
import { unmatchedFault } from './unmatched.ts';

function nameFault(
  messages: SheetMessages['problems'],
  wanted: string | undefined,
  given: string,
  isReserved: (name: string) => boolean,
): string | null {
  if (wanted === undefined) return null;
  if (!LOWER_SNAKE.test(wanted) || wanted.length > MAX_NAME_LENGTH) {
    return messages.badName({ name: quoted(wanted), most: MAX_NAME_LENGTH });
  }
  if (isReserved(wanted)) return messages.reservedName({ name: quoted(wanted) });
  return wanted === given ? null : messages.nameTwice({ name: quoted(wanted) });
}

function typeFault(draft: DraftColumn): string | null {
  const { type } = draft.correction;
  if (type === undefined || type === draft.type) return null;
  const misfit = firstMisfit(draft, type);
  const messages = sheetMessages(draft.column).problems;
  return misfit
    ? messages.typeMisfit({ type, cell: cited(misfit, draft.column) })
    : messages.typeLoses({ type });
}

function correctionFaults(column: DraftColumn): (string | null)[] {
  const { field, link, owned } = column.correction;
  const messages = sheetMessages(column.column).problems;
  return [
    nameFault(messages, field, column.field, isReservedFieldName),
    typeFault(column),
    link && !column.target ? messages.badLink : null,
    owned && column.parent.owner !== column ? messages.badLines : null,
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
    problems.push(problem('DATE_ORDER', dateOrderDoubt(ambiguous, column)));
  }
  const unmatched = unmatchedFault(draft);
  if (unmatched) problems.push(problem('UNMATCHED', unmatched));
  return problems;
}

/** What keeps the included tables from becoming an app. */
export function problemsOf(
  tables: DraftTable[],
  existing: DraftTable[],
  limits: Limits,
  language?: string,
): ProposalProblem[] {
  const messages = sheetMessages(language).problems;
  const problems: ProposalProblem[] = [];
  const add = (code: ProposalProblem['code'], message: string, draft?: DraftTable): unknown =>
    problems.push({
      code,
      table: draft?.id ?? null,
      column: null,
      message: draft ? `${sourceName(draft.table.source)}: ${message}` : message,
    });
  if (tables.length === 0) add('NO_TABLES', messages.noTables);
  if (tables.length >= limits.entities) {
    add(
      'TOO_LARGE',
      `${messages.tables({ count: tables.length })} ${aboutLimit(limits, 'entities', language)}`,
    );
  }
  for (const draft of tables) {
    const fault = nameFault(
      messages,
      draft.correction.entity,
      draft.entity,
      (name) => name === USER || isReservedEntityName(name),
    );
    if (fault) add('BAD_CORRECTION', fault, draft);
    const { plural } = tableLabels(draft);
    if (existing.some(({ subject }) => subject.plural.toLowerCase() === plural.toLowerCase()))
      add('BAD_CORRECTION', messages.labelTaken({ name: quoted(plural) }), draft);
    if (draft.columns.length === 0) add('BAD_CORRECTION', messages.noColumns, draft);
    if (draft.columns.length > limits.fields) {
      add(
        'TOO_LARGE',
        `${messages.columns({ count: draft.columns.length })} ${aboutLimit(limits, 'fields', language)}`,
        draft,
      );
    }
    problems.push(...draft.columns.flatMap(columnProblems));
  }
  return problems;
}

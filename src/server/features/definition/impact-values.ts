import { isVariable } from '../../../core/analysis/conditions.ts';
import type { Field } from '../../../core/definition/model.ts';
import { each, not, oneOf, or, path, reduce, textLiteral } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { hasChoices, isFreeLine, isFreeText, isSequence } from '../../../core/fields/field-types.ts';
import { formatFieldValue } from '../../../core/format/field-value.ts';
import { expressionMessages } from '../../../core/messages/topics.ts';
import type { ColumnMigration } from '../../../core/migration/columns.ts';
import type { Migration, TableMigration } from '../../../core/migration/compare.ts';
import { valueLabel } from '../../../core/migration/describe-changes.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Staging } from '../../db/entities/staging.ts';
import { ColumnMigrator, narrowing, type ValueOutcome } from './column-migrator.ts';
import { hasValue } from './impact-drops.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

const isRoles = (field: Field): boolean => field.entity.name === 'user' && field.name === 'roles';
const subjectOf = (field: Field): string => `${field.entity.name}.${field.name}`;

function messageOf(
  analysis: ImpactAnalysis,
  kind: Finding['kind'],
  { field, from, map }: ColumnMigration,
  { count, details }: Pick<ValueOutcome, 'count' | 'details'>,
): string {
  const { messages } = analysis;
  const about = { field: analysis.nameOf(field), count };
  const causes = [...details].slice(0, 2).join(' ');
  const gone = [...map].filter(([, fresh]) => fresh === null).map(([old]) => valueLabel(from, old));
  const byKind: Partial<Record<Finding['kind'], string>> = {
    converted: messages.converted(about),
    mapped: isRoles(field) ? messages.roleKept({ count }) : messages.mapped(about),
    filled: messages.filled(about),
    rounded: messages.rounded({ ...about, causes }),
    not_converted: messages.notConverted({ ...about, causes }),
    dropped: isRoles(field)
      ? messages.roleTaken({ roles: gone, count })
      : messages.loses({ ...about, values: gone }),
    stranded: messages.stranded({ ...about, values: [...details].map((value) => valueLabel(from, value)) }),
    required: messages.required(about),
    misfit: messages.misfit({ ...about, causes }),
  };
  return byKind[kind]!;
}

function adviceOf(
  { messages: { advice } }: ImpactAnalysis,
  kind: Finding['kind'],
  field: Field,
  value?: string,
): Pick<Finding, 'advice'> {
  const about = { field: subjectOf(field) };
  const byKind: Partial<Record<Finding['kind'], string>> = {
    not_converted: advice.map(about),
    misfit: advice.map(about),
    stranded: advice.stranded({ ...about, example: `map: { ${JSON.stringify(value)}: … }` }),
    required: advice.fill(about),
    dropped: isRoles(field) ? advice.roleWas : undefined,
  };
  return byKind[kind] ? { advice: byKind[kind] } : {};
}

function valueInWords({ after }: Migration, field: Field, value: FieldValue): string {
  const { yes, no } = expressionMessages(after);
  return typeof value === 'boolean' ? (value ? yes : no) : formatFieldValue(value, field, after);
}

/** A condition for the records that could fail a field which only lost choices or became required. */
function mayFailCondition({ field, from }: ColumnMigration): Expression {
  const old = path(from!.entity, [from!]);
  const lost = (field.values ? (from!.values ?? []) : []).filter(
    ({ value }) => !field.values!.some((choice) => choice.value === value),
  );
  const isLost = (item: Expression): Expression =>
    oneOf(
      item,
      lost.map(({ value }) => textLiteral(value)),
    );
  const stranded = from!.multiple ? reduce('any', each('filter', old, isLost)) : isLost(old);
  return field.required ? or([stranded, not(hasValue({ ...from!, required: false }))]) : stranded;
}

/** A new text field that is filled with the column's old texts, so that none of them is lost. */
function copyOf({ columns }: TableMigration, { from }: ColumnMigration): Field | undefined {
  if (!from || from.multiple || !(isFreeLine(from) || hasChoices(from))) return undefined;
  return columns.find(
    ({ field, from: origin, fill }) =>
      !origin &&
      isFreeText(field) &&
      !isSequence(field) &&
      fill?.kind === 'field' &&
      fill.field === from &&
      isVariable(fill.operands[0], 'self'),
  )?.field;
}

async function analyseConstant(
  analysis: ImpactAnalysis,
  { from }: TableMigration,
  column: ColumnMigration,
): Promise<void> {
  const { field, fallback } = column;
  if (fallback === undefined && !field.required) return;
  const kind = fallback === undefined ? 'required' : 'filled';
  const { count, ids } = await analysis.countRecords({
    entity: from,
    trash: kind === 'filled' ? 'too' : undefined,
  });
  if (count === 0) return;
  const message =
    kind === 'filled'
      ? analysis.messages.startsAs({
          field: analysis.nameOf(field),
          value: valueInWords(analysis.migration, field, fallback!),
          count,
        })
      : null;
  const samples = message ? [] : await analysis.samples(from, ids);
  analysis.report(
    kind,
    subjectOf(field),
    message ?? messageOf(analysis, kind, column, { count, details: new Set() }),
    count,
    samples,
    adviceOf(analysis, kind, field),
  );
}

/**
 * Computes and validates a table's new values in one pass, and stages those that are `wanted`. Returns the
 * migrators, which hold the counters of sequences.
 */
export async function analyseValues(
  analysis: ImpactAnalysis,
  table: TableMigration,
  staging: Staging,
  wanted: (field: Field) => boolean,
): Promise<ColumnMigrator[]> {
  for (const column of table.columns) {
    const { field, way, fillFault } = column;
    if (fillFault)
      analysis.report(
        'fault',
        subjectOf(field),
        analysis.messages.fillFault({ field: analysis.nameOf(field) }),
        0,
        [],
        { advice: analysis.messages.advice.fillFault({ field: subjectOf(field), fault: fillFault }) },
      );
    else if (way === 'constant') await analyseConstant(analysis, table, column);
  }
  const reachOf = ({ way, from, field }: ColumnMigration): string =>
    way === 'kept' ? narrowing(from!, field) : way === 'computed' ? 'any' : 'none';
  const columns = table.columns.filter((column) => reachOf(column) !== 'none');
  if (columns.length === 0) return [];
  const migrators = columns.map((column) => new ColumnMigrator(analysis, column));
  for (const migrator of migrators) await migrator.prepare();

  const isStaged = columns.map(({ way, field }) => way === 'computed' && wanted(field));
  const stage =
    isStaged.includes(true) &&
    (await staging.open(
      table.entity,
      columns.filter((_, index) => isStaged[index]).map(({ field }) => field),
    ));
  const where = columns.every((column) => reachOf(column) === 'presence')
    ? [or(columns.map(mayFailCondition))]
    : [];
  const query = { entity: table.from, fields: [], where, extras: migrators.flatMap(({ inputs }) => inputs) };
  for (const trash of [undefined, 'only'] as const) {
    for await (const page of analysis.pages({ ...query, trash })) {
      let first = 0;
      for (const migrator of migrators) {
        await migrator.preparePage(page.map(({ extras }) => extras[first]!));
        first += migrator.inputs.length;
      }
      const rows = page.map(({ row: { id }, extras }) => {
        const values = migrators.map((migrator) =>
          migrator.migrate(id as string, extras.splice(0, migrator.inputs.length), trash === 'only'),
        );
        return [id!, ...values.filter((_, index) => isStaged[index])];
      });
      if (stage) await stage(rows);
    }
  }
  for (const { column, outcomes, droppedSign } of migrators) {
    const subject = subjectOf(column.field);
    if (droppedSign)
      analysis.report(
        'advice',
        subject,
        analysis.messages.signDropped({ field: analysis.nameOf(column.field), sign: droppedSign }),
      );
    for (const [kind, outcome] of outcomes) {
      const samples = await analysis.samples(
        table.from,
        outcome.ids,
        kind === 'required' ? undefined : outcome.values,
      );
      const copy = kind === 'not_converted' && copyOf(table, column);
      if (copy) {
        const { count } = outcome;
        const about = { field: analysis.nameOf(column.field), copy: analysis.nameOf(copy), count };
        analysis.report('copied', subject, analysis.messages.copied(about), count, samples);
        continue;
      }
      analysis.report(
        kind,
        subject,
        messageOf(analysis, kind, column, outcome),
        outcome.count,
        kind === 'converted' ? [] : samples,
        {
          ...adviceOf(analysis, kind, column.field, [...outcome.details][0]),
          ...(outcome.causes.size > 0 && {
            values: [...outcome.causes].map(([value, count]) => ({ value, count })),
          }),
        },
      );
    }
  }
  return migrators;
}

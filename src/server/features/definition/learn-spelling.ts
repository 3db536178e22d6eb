import { valueAt } from '../../../core/editing/document.ts';
import { asText, path } from '../../../core/expression/build.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import type { ColumnMigration } from '../../../core/migration/columns.ts';
import { ColumnSpelling } from '../../../core/values/column-spelling.ts';
import { hasDots } from '../../../core/values/date-text.ts';
import type { Spelling } from '../../../core/values/reading.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

function statesLocale({ migration: { after } }: ImpactAnalysis): boolean {
  return valueAt(after, ['app', 'locale']) !== undefined;
}

/** How the texts that become numbers or dates are spelled. Values of other types have no spelling to learn. */
export async function learnSpelling(
  analysis: ImpactAnalysis,
  { field, from, converts, map }: ColumnMigration,
): Promise<Spelling | undefined> {
  const { locale } = analysis.migration.after;
  const column = new ColumnSpelling(field, locale, analysis.at.getFullYear());
  if (!from || !converts || !column.matters) return undefined;
  if (!['text', 'record', 'list'].includes(typeOfField(from).kind)) return undefined;

  const extras = [asText(path(from.entity, [from]))];
  for await (const page of analysis.pages({ entity: from.entity, fields: [], extras, trash: 'too' }))
    for (const text of page.map(({ extras: [value] }) => value))
      if (typeof text === 'string' && !map.has(text)) column.add(text);
  const spelling = column.settle();
  const { ambiguous } = column;
  if (ambiguous === null || !column.isOpen) return spelling;

  // Nobody sees how each text is read, so the locale decides only when that is safe. With a decimal comma,
  // `1.250` may still come from a former number field, and the default locale says nothing about the order of
  // dates.
  if (spelling.decimal === 'comma' && /\.\d{3}/.test(ambiguous)) spelling.decimal = null;
  if (!statesLocale(analysis) && !hasDots(ambiguous)) spelling.dates = null;
  const subject = `${field.entity.name}.${field.name}`;
  const way = spelling.dates ?? spelling.decimal;
  const { spellingAssumed, spellingUnknown } = analysis.messages;
  const about = { field: analysis.nameOf(field), example: JSON.stringify(ambiguous.trim()) };
  analysis.report('advice', subject, way ? spellingAssumed({ ...about, way }) : spellingUnknown(about));
  return spelling;
}

import { isMap } from '../../../core/migration/document-changes.ts';
import { asText, path } from '../../../core/expression/build.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import type { Column } from '../../../core/migration/columns.ts';
import { ColumnSpelling } from '../../../core/values/column-spelling.ts';
import { hasDots } from '../../../core/values/date-text.ts';
import type { Spelling } from '../../../core/values/reading.ts';
import type { Survey } from './survey.ts';

function statesLocale({ migration: { after } }: Survey): boolean {
  return isMap(after.document) && isMap(after.document.app) && after.document.app.locale !== undefined;
}

/** How the texts that become numbers or dates are spelled. Values of other types have no spelling to learn. */
export async function learnSpelling(
  survey: Survey,
  { field, from, converts, map }: Column,
): Promise<Spelling | undefined> {
  const { locale } = survey.migration.after;
  const column = new ColumnSpelling(field, locale);
  if (!from || !converts || !column.matters) return undefined;
  if (!['text', 'record', 'list'].includes(typeOfField(from).kind)) return undefined;

  const extras = [asText(path(from.entity, [from]))];
  for await (const page of survey.pages({ entity: from.entity, fields: [], extras, trash: 'too' }))
    for (const text of page.map(({ extras: [value] }) => value))
      if (typeof text === 'string' && !map.has(text)) column.add(text);
  const spelling = column.settle();
  const { twofold } = column;
  if (twofold === null || !column.isOpen) return spelling;

  // Nobody watches how each text is read, so the locale decides only where it can be trusted to. Where it has a decimal
  // comma, `1.250` may still be what a number field left behind, and the default locale says nothing of dates.
  if (spelling.decimal === 'comma' && /\.\d{3}/.test(twofold)) spelling.decimal = null;
  if (!statesLocale(survey) && !hasDots(twofold)) spelling.dates = null;
  const subject = `${field.entity.name}.${field.name}`;
  const way = spelling.dates ?? spelling.decimal;
  const { spellingAssumed, spellingUnknown } = survey.messages;
  const example = JSON.stringify(twofold.trim());
  survey.report(
    'advice',
    subject,
    way ? spellingAssumed({ field: subject, example, way }) : spellingUnknown({ field: subject, example }),
  );
  return spelling;
}

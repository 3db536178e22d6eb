import { usePaths } from '../api/queries.ts';
import { cellAt } from '../model/values.ts';
import { asText, type MeasureSource } from './field-ui.ts';

/** The currency or unit that a number would have if its form were saved now. Empty while that is not known. */
export function useMeasure(source: MeasureSource | undefined): string {
  const { field, entry, rest = '' } = source ?? {};
  const entered = asText(entry?.value ?? null);
  const data = usePaths(field?.to ?? '', entered, rest);
  if (rest === '') return field?.to ? (entry?.title ?? '') : entered;
  const { value = null, title } = (data && cellAt(data, rest)) ?? {};
  return title === undefined ? asText(value) : (title ?? '');
}

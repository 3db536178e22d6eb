import { useDebouncedValue } from '@mantine/hooks';
import type { RecordJson } from '../../core/protocol/records.ts';
import { useFirstPage } from '../api/queries.ts';
import { recordsApi, type RefScope } from '../api/records.ts';
import { columnsOf, named, useApp, type Field } from '../model/app.ts';
import { cellAt, titleOf } from '../model/values.ts';
import { asText } from './field-ui.ts';

const SHOWN = 30;
const TELLING_TYPES = ['text', 'email', 'sequence'];

export interface RefOption {
  id: string;
  title: string;
  /** Tells records of the same title apart. */
  detail: string;
}

interface RefOptions {
  options: RefOption[];
  more: boolean;
  /** Whether the options answer the search as it now stands. */
  current: boolean;
  error: Error | null;
  /** The first match of what is typed, without waiting for the list. */
  best: () => Promise<RefOption | undefined>;
}

export function useRefOptions(field: Field, typed: string, opened: boolean, scope?: RefScope): RefOptions {
  const app = useApp();
  const target = named(app.entities, field.to);
  const [search] = useDebouncedValue(typed.trim(), 150);
  const [title] = target?.title ? columnsOf(app, target, [{ path: target.title }]) : [];
  const detail = (target ? columnsOf(app, target, target.columns) : []).find(
    (column) => column.path !== title?.path && TELLING_TYPES.includes(column.field.type),
  );
  const query = { ...scope, search, sort: title?.path, fields: (detail ?? title)?.path, limit: SHOWN };
  const readable = target?.can.read === true;
  const page = useFirstPage(field.to ?? '', query, opened && readable);
  // The last page stays on show during a search, but not once other values have changed what may be chosen.
  const data = page.data?.query.with === scope?.with ? page.data : undefined;
  const toOption = (record: RecordJson): RefOption => ({
    id: record.id,
    title: target ? titleOf(target, record) : field.label,
    detail: asText((detail && cellAt(record, detail.path)?.value) ?? null),
  });
  return {
    options: (data?.items ?? []).map(toOption),
    more: Boolean(data?.next),
    current: !readable || data?.query.search === typed.trim(),
    error: page.error,
    best: async () =>
      (await recordsApi.list(field.to ?? '', { ...query, search: typed.trim(), limit: 1 })).items.map(
        toOption,
      )[0],
  };
}

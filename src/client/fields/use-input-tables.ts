import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { RecordJson } from '../../core/protocol/records.ts';
import { recordsApi, type RecordBody } from '../api/records.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import type { ActionOwner } from '../model/action-input.ts';
import type { Field } from '../model/app.ts';
import { isBlank, own, withTitle } from '../model/values.ts';
import { faultOf, valueOf } from './checks.ts';
import type { ControlProps, Entry } from './field-ui.ts';

export type Entries = Record<string, Entry>;
export type HeldEntries = [Entries, (change: (held: Entries) => Entries) => void];

export interface InputRow {
  record: RecordJson;
  isTicked: boolean;
  tick: (isTicked: boolean) => void;
  cells: ControlProps[];
  /** Why the server refused the row as a whole. */
  error?: string;
}

export interface InputTableState {
  /** The id of the record that the action runs on. Null for several, each of which then has its own rows. */
  record: string | null;
  /** Undefined until they have come. */
  rows?: InputRow[];
  failure: Error | null;
  retry: () => void;
}

interface InputTables {
  stateOf: (table: Field) => InputTableState;
  /** The ids of the ticked rows, or why the table cannot be sent. */
  entryOf: (table: Field) => Entry;
  /** What is sent, which is what is on show. Undefined where the table is left to the server. */
  collect: (table: Field) => RecordBody[] | undefined;
  /** The places at which the tables show a refusal's reasons. */
  paths: string[];
}

/** The tables among an action's inputs. Their ticks and cells are held with the other entries. `sent` has those of the last try. */
export function useInputTables(
  fields: Field[],
  owner: (ActionOwner & { isSeveral?: boolean }) | null,
  [entries, setEntries]: HeldEntries,
  sent: Entries | null,
  refusal: Error | null,
): InputTables {
  const tables = fields.filter(({ columns }) => columns);
  const record = owner && !owner.isSeveral ? owner.record : null;
  const query = { action: owner?.action, record: record ?? undefined };
  const { data, error, refetch } = useQuery({
    queryKey: ['records', owner?.entity, 'input tables', query],
    queryFn: () => recordsApi.defaults(owner!.entity, query),
    enabled: tables.length > 0 && record !== null,
    gcTime: 0,
  });
  // A refusal names a row by its position among those that were sent.
  const [sentIds, setSentIds] = useState<Record<string, string[]>>({});
  const paths = tables.flatMap(({ name, columns }) =>
    (own(sentIds, name) ?? []).flatMap((id, index) =>
      own(data?.tables, name)?.some((row) => row.record.id === id)
        ? [`${name}.${index}`, ...columns!.map((column) => `${name}.${index}.${column.name}`)]
        : [],
    ),
  );
  const refused = sortRefusal(refusal, paths);
  const hold = (slot: string, entry: Entry): void => setEntries((held) => ({ ...held, [slot]: entry }));

  function rowsOf({ name, columns }: Field): InputRow[] | undefined {
    return own(data?.tables, name)?.map(({ record: row, values, titles }) => {
      const [slot, path] = [`${name} ${row.id}`, `${name}.${own(sentIds, name)?.indexOf(row.id)}`];
      const cells = columns!.map((field): ControlProps => {
        const cellSlot = `${slot} ${field.name} ${field.type}`;
        const entry =
          own(entries, cellSlot) ?? withTitle(own(values, field.name) ?? null, own(titles, field.name));
        const isAsSent = own(sent, cellSlot) === own(entries, cellSlot);
        const fault =
          sent && (faultOf(field, entry) ?? (isAsSent ? refused.at(`${path}.${field.name}`) : null));
        return {
          field,
          entry,
          frame: { error: fault ?? undefined },
          scope: field.limited
            ? { for: `${owner!.entity}.${owner!.action}.${name}.${field.name}`, record: row.id }
            : undefined,
          onChange: (changed) => hold(cellSlot, changed),
        };
      });
      const isTicked = own(entries, slot)?.value !== false;
      return {
        record: row,
        isTicked,
        tick: (value) => hold(slot, { value }),
        cells,
        error: refused.at(path),
      };
    });
  }

  const tickedOf = (table: Field): InputRow[] | undefined =>
    rowsOf(table)?.filter(({ isTicked }) => isTicked);

  function faultOfTable(table: Field, rows: InputRow[] | undefined): string | undefined {
    if (!rows) return t.inputTable.notLoaded;
    if (table.required && rows.length === 0) return t.inputTable.needsRow;
    const isFaulty = rows.some(({ cells }) => cells.some(({ field, entry }) => faultOf(field, entry)));
    return isFaulty ? t.inputTable.faultyCell : undefined;
  }

  return {
    paths,
    stateOf: (table) => ({
      record,
      rows: rowsOf(table),
      failure: data ? null : error,
      retry: () => void refetch(),
    }),
    entryOf(table) {
      // The rows of several records are not known here, so it is for the server to require one.
      if (record === null) return { value: table.required ? [owner!.record] : [] };
      const rows = tickedOf(table);
      return { value: rows?.map((row) => row.record.id) ?? [], fault: faultOfTable(table, rows) };
    },
    collect(table) {
      const rows = tickedOf(table);
      setSentIds((held) => ({ ...held, [table.name]: rows?.map((row) => row.record.id) ?? [] }));
      return rows?.map(({ record: { id }, cells }) => {
        const start = own(data!.tables, table.name)!.find((row) => row.record.id === id)!.values;
        // A start that the person may not read is left to the server.
        const given = cells.filter(
          ({ field, entry }) => !isBlank(valueOf(field, entry)) || own(start, field.name) !== undefined,
        );
        return {
          id,
          ...Object.fromEntries(given.map(({ field, entry }) => [field.name, valueOf(field, entry)])),
        };
      });
    },
  };
}

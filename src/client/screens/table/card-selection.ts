import { createContext, useCallback, useState } from 'react';
import type { RecordJson } from '../../../core/protocol/records.ts';

export interface CardSelection {
  /** Null until a card has been ticked. */
  records: RecordJson[] | null;
  select: (records: RecordJson[]) => void;
  deselect: (ids: string[]) => void;
  /** Updates a selected record to the version that its card now shows. */
  see: (record: RecordJson) => void;
}

/** Null where the person can do nothing to a record. */
export const CardSelectionContext = createContext<CardSelection | null>(null);

/** The cards that are ticked. Another `list` starts with none. */
export function useCardSelection(list: string): CardSelection {
  const [held, setHeld] = useState<{ list: string; records: RecordJson[] } | null>(null);
  if (held && held.list !== list) setHeld({ list, records: [] });
  const see = useCallback(
    (record: RecordJson) =>
      setHeld(
        (was) => was && { ...was, records: was.records.map((old) => (old.id === record.id ? record : old)) },
      ),
    [],
  );
  const deselect = useCallback(
    (ids: string[]) =>
      setHeld((was) => was && { ...was, records: was.records.filter(({ id }) => !ids.includes(id)) }),
    [],
  );
  return { records: held?.records ?? null, select: (records) => setHeld({ list, records }), deselect, see };
}

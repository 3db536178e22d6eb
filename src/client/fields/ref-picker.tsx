import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTitle } from '../api/queries.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { asText, type ControlProps } from './field-ui.ts';
import { findRecords } from './find-records.ts';
import type { Matches } from './options.ts';
import { Picker } from './picker.tsx';
import { usePicker } from './use-picker.ts';

const TYPING_PAUSE = 150;

/** The records that fit what is typed, for as long as a list of them is open. */
export function useRecordOptions(
  { field, scope }: ControlProps,
  typed: string,
  isOpen: boolean,
): { matches: Matches | undefined; current: boolean; error: Error | null } {
  const app = useApp();
  const [search] = useDebouncedValue(typed, TYPING_PAUSE);
  const { data, error } = useQuery({
    queryKey: ['records', field.to, 'options', search, scope],
    queryFn: async ({ signal }) => ({
      search,
      scope,
      ...(await findRecords(app, field, search, scope, signal)),
    }),
    placeholderData: keepPreviousData,
    // A name that was unique a minute ago may not be so now.
    gcTime: 0,
    enabled: isOpen,
  });
  // The last matches stay visible during a search, unless other values have changed what may be chosen.
  const matches = data?.scope?.with === scope?.with ? data : undefined;
  return { matches, current: matches?.search === typed, error };
}

export function RefPicker(control: ControlProps & { placeholder?: string }): ReactNode {
  const { field, entry, scope } = control;
  const app = useApp();
  const state = usePicker(control, (text) => findRecords(app, field, text, scope));
  const offered = useRecordOptions(control, state.search, state.combobox.dropdownOpened);
  const id = asText(entry.value) || null;
  const fetchedTitle = useTitle(field.to ?? '', entry.title === undefined ? id : null);
  return (
    <Picker
      {...control}
      state={state}
      label={id === null ? '' : (entry.title ?? fetchedTitle ?? field.label)}
      placeholder={control.placeholder ?? t.field.search}
      {...offered}
    />
  );
}

import { Select, type SelectProps } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Option } from '../../fields/options.ts';
import { typedSingleSelect } from '../../fields/typed-select.ts';
import { t } from '../../messages/catalogue.ts';

const FEW = 8;
/** Typing finds the others. */
const MOST_SHOWN = 200;

interface PickProps extends Pick<SelectProps, 'label' | 'aria-label' | 'description' | 'className'> {
  options: Option[];
  value: string;
  onChange: (value: string) => void;
  /** The label of an option that stands for none, whose value is empty. */
  none?: string;
  'data-key'?: string;
}

const NONE = '-';

/** One of a list, which can be searched once it is long. */
export function Pick({ options, value, onChange, none, ...rest }: PickProps): ReactNode {
  const all = none ? [{ value: NONE, label: none }, ...options] : options;
  const searchable = all.length > FEW;
  return (
    <Select
      {...rest}
      {...typedSingleSelect(all, value || (none ? NONE : null), (chosen) =>
        onChange(chosen === NONE ? '' : chosen),
      )}
      placeholder={t.field.choose}
      searchable={searchable}
      limit={MOST_SHOWN}
      nothingFoundMessage={t.field.noMatch}
      allowDeselect={false}
      onFocus={({ currentTarget }) => searchable && currentTarget.select()}
    />
  );
}

interface AddProps {
  label: string;
  options: Option[];
  onAdd: (value: string) => void;
}

/** Adds one of a list, and is blank again for the next. It stays when all are added, so that the focus does. */
export function Add({ label, options, onAdd }: AddProps): ReactNode {
  const [search, setSearch] = useState('');
  function add(value: string): void {
    setSearch('');
    onAdd(value);
  }
  return (
    <Select
      {...typedSingleSelect(options, null, add)}
      aria-label={label}
      placeholder={label}
      leftSection={<Plus size={14} />}
      searchable
      searchValue={search}
      onSearchChange={setSearch}
      limit={MOST_SHOWN}
      nothingFoundMessage={t.field.noMatch}
    />
  );
}

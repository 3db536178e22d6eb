import { CloseButton, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import classes from './toolbar.module.css';

export function SearchBox({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <TextInput
      className={classes.search}
      variant="filled"
      role="searchbox"
      aria-label={t.table.search}
      placeholder={t.table.search}
      leftSection={<Search size={14} />}
      rightSection={
        value && <CloseButton size={24} aria-label={t.table.clearSearch} onClick={() => onChange('')} />
      }
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
      onKeyDown={(event) => event.key === 'Escape' && onChange('')}
    />
  );
}

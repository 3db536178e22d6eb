import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './conditions.module.css';
import { useSentenceSettings } from './context.ts';

interface WordSelectProps<Value extends string> {
  label: string;
  value: Value | null;
  values: readonly Value[];
  labelOf: (value: Value) => string;
  onChange: (value: Value) => void;
  className?: string;
}

/** One of a few fixed words of a sentence, such as its operator. */
export function WordSelect<Value extends string>(props: WordSelectProps<Value>): ReactNode {
  const { label, value, values, labelOf, onChange, className } = props;
  const { inPanel } = useSentenceSettings();
  return (
    <Select
      className={`${classes.word} ${className ?? ''}`}
      aria-label={label}
      data={values.map((one) => ({ value: one, label: labelOf(one) }))}
      value={value}
      allowDeselect={false}
      rightSectionWidth={24}
      comboboxProps={{ withinPortal: !inPanel, width: 'max-content', position: 'bottom-start' }}
      onChange={(chosen) => chosen && chosen !== value && onChange(chosen)}
    />
  );
}

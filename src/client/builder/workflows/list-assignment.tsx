import { Select, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { ValueEditor, type ValueEditorProps } from '../conditions/value-editor.tsx';
import { b } from '../messages.ts';

const WAYS = ['add', 'remove', 'replace'] as const;
type Way = (typeof WAYS)[number];

function write(list: string, way: Way, value: string): string {
  if (way === 'replace' || value === '') return value;
  if (way === 'add') return `${list} + [${value}]`;
  const item = ['one', 'other'].find((name) => !new RegExp(`\\b${name}\\b`).test(value)) ?? 'listed';
  return `${list}.filter(${item}, ${item} != ${/[?|&]/.test(value) ? `(${value})` : value})`;
}

function read(list: string, expression: string): { way: Way; value: string } {
  const [, added, removed] =
    /^[\w.]+(?: \+ \[([^[\]]+)\]|\.filter\(\w+, \w+ != (.+)\))$/.exec(expression) ?? [];
  const [way, value]: [Way, string] = added ? ['add', added] : ['remove', removed ?? ''];
  const isSimple = value !== '' && write(list, way, value) === expression && !/^[^(]*,/.test(value);
  return isSimple ? { way, value } : { way: expression === '' ? 'add' : 'replace', value: expression };
}

/** A step's change to a list of links. `list` is how the step's expressions name that list. */
export function ListAssignment({ list, ...props }: ValueEditorProps & { list: string }): ReactNode {
  const messages = b.workflows.does;
  const { field, onChange } = props;
  const [way, setWay] = useState(read(list, props.value).way);
  const value = way === 'replace' ? props.value : read(list, props.value).value;
  const [written, setWritten] = useState({ whole: props.value, value });
  return (
    <Stack gap="xs">
      <Select
        label={messages.listChange({ field: field.label })}
        allowDeselect={false}
        data={WAYS.map((one) => ({ value: one, label: messages.listWays[one] }))}
        value={way}
        onChange={(chosen) => {
          setWay(chosen as Way);
          setWritten({ whole: '', value: '' });
          onChange('');
        }}
      />
      <ValueEditor
        {...props}
        key={way}
        label={way === 'replace' ? props.label : messages.listItem[way]({ field: field.label })}
        field={way === 'replace' ? field : { ...field, multiple: false, required: true }}
        value={written.whole === props.value ? written.value : value}
        onChange={(text) => {
          const whole = write(list, way, text);
          setWritten({ whole, value: text });
          onChange(whole);
        }}
      />
    </Stack>
  );
}

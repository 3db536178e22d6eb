/** Controls that each read and write one key of a part. A blank control leaves its key out of the file. */
import { Checkbox, MultiSelect, Select, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Option } from '../../fields/options.ts';

export interface KeyProps {
  /** The key of the format. It is put on the control as `data-key`, by which a test finds that every key has one. */
  name: string;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
  label: string;
  description?: string;
  placeholder?: string;
  'data-autofocus'?: boolean;
}

export const optionsOf = (parts: Iterable<{ name: string; label: string }>): Option[] =>
  [...parts].map(({ name, label }) => ({ value: name, label }));

export function TextKey({
  name,
  keys,
  onChange,
  multiline,
  ...rest
}: KeyProps & { multiline?: boolean }): ReactNode {
  const held = keys[name];
  const props = {
    ...rest,
    'data-key': name,
    // Spaces that are being typed stay.
    value: typeof held === 'string' ? held : textIn(held),
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value || undefined }),
  };
  return multiline ? <Textarea autosize minRows={2} {...props} /> : <TextInput {...props} />;
}

export function FlagKey({ name, keys, onChange, label, description }: KeyProps): ReactNode {
  return (
    <Checkbox
      data-key={name}
      label={label}
      description={description}
      checked={keys[name] === true}
      onChange={({ target }) => onChange({ [name]: target.checked || undefined })}
    />
  );
}

type ChoiceProps = KeyProps & { options: Option[]; required?: boolean };

export function SelectKey({ name, keys, onChange, options, required, ...rest }: ChoiceProps): ReactNode {
  return (
    <Select
      {...rest}
      data-key={name}
      data={options}
      searchable={options.length > 8}
      allowDeselect={!required}
      clearable={!required}
      value={textIn(keys[name]) || null}
      onChange={(value) => onChange({ [name]: value ?? undefined })}
    />
  );
}

export function NamesKey({ name, keys, onChange, options, placeholder, ...rest }: ChoiceProps): ReactNode {
  const names = namesIn(keys[name]);
  return (
    <MultiSelect
      {...rest}
      data-key={name}
      data={options}
      searchable
      placeholder={names.length === 0 ? placeholder : undefined}
      value={names}
      onChange={(values) => onChange({ [name]: values.length > 0 ? values : undefined })}
    />
  );
}

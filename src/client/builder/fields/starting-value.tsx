import { Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { USER } from '../../../core/definition/names.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isBoolean, isFile, isLink, parseFieldValue, valueKindOf } from '../../../core/fields/field-types.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { specIn, type OptionProps } from './field-keys.ts';
import { LiteralInput } from './literal-input.tsx';

type Start = keyof typeof b.fields.starts;

/** The expression that most fields of this type start with, if they start with any. */
function usualStart(spec: FieldSpec): Start | undefined {
  if (spec.to === USER) return 'me';
  if (spec.multiple) return undefined;
  return valueKindOf(spec) === 'date' ? 'today' : valueKindOf(spec) === 'datetime' ? 'now' : undefined;
}

/** What a new record starts with: `default` for a fixed value, or `initial` for one that is worked out. */
export function StartingValue({ entity, keys, onChange }: OptionProps): ReactNode {
  const { app } = useDefinition();
  const words = b.fields;
  const spec = specIn(keys, words.fixedValue, app.locale);
  const usual = usualStart(spec);
  const initial = textIn(keys.initial);
  const [start, setStart] = useState<Start>(
    keys.default !== undefined ? 'fixed' : !initial ? 'none' : initial === usual ? usual : 'other',
  );
  if ((isFile(spec) && !initial) || (isLink(spec) && !spec.to)) return null;

  function choose(chosen: Start): void {
    setStart(chosen);
    onChange({
      default: chosen === 'fixed' && isBoolean(spec) && !spec.multiple ? true : undefined,
      initial: chosen === usual ? usual : undefined,
    });
  }

  const limits = Object.fromEntries(['min', 'max'].map((key) => [key, textIn(keys[key]) || undefined]));
  const judged =
    keys.default === undefined || spec.multiple
      ? null
      : parseFieldValue({ ...spec, ...limits }, keys.default);
  const offered = ['none', usual, !isLink(spec) && !isFile(spec) && 'fixed', 'other'].filter(
    Boolean,
  ) as Start[];
  return (
    <>
      <Select
        data-key="default initial"
        label={words.startsWith}
        allowDeselect={false}
        data={offered.map((value) => ({ value, label: words.starts[value] }))}
        value={start}
        onChange={(chosen) => choose(chosen as Start)}
      />
      {start === 'fixed' && (
        <LiteralInput
          name="default"
          field={spec}
          value={keys.default}
          fault={judged?.ok === false ? judged.message : null}
          onChange={(value) => onChange({ default: value })}
        />
      )}
      {start === 'other' && (
        <ValueEditor
          name="initial"
          label={words.workedOut}
          field={spec}
          scope={{ entity, names: ['me'], calendars: true }}
          value={initial}
          onChange={(text) => onChange({ initial: text || undefined })}
        />
      )}
    </>
  );
}

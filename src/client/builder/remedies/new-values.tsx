import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { specOf } from '../../../core/access/spec-of.ts';
import type { Field } from '../../../core/definition/model.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { isBoolean, isEmpty, isLink, parseFieldValue } from '../../../core/fields/field-types.ts';
import { formatFieldValue } from '../../../core/format/field-value.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { findNamed } from '../../fields/find-records.ts';
import { Control } from '../../fields/registry.tsx';
import { useApp } from '../../model/app.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import { useAfterInput } from '../../ui/unfinished-input.ts';
import { storedFieldOf } from '../fields/field-edits.ts';
import { b } from '../messages.ts';
import classes from './remedies.module.css';
import { fillEdits, literalOf, mapEdits } from './remedy-edits.ts';

interface NewValuesProps {
  draft: Draft;
  field: Field;
  /** The values to replace. Without them, it asks for one value for the records that have none. */
  olds: Finding['values'];
  onEdit: (edits: Edit[]) => void;
}

/** Asks what existing records get, and writes that as the field's `fill` or `map`. */
export function NewValues({ draft, field, olds, onEdit }: NewValuesProps): ReactNode {
  const app = useApp();
  const words = b.fields.remedies;
  const spec = { ...specOf(field), required: false, limited: false, multiple: field.multiple && !olds };
  const stored = storedFieldOf(draft, field);
  const labels = olds?.map(({ value, count }) =>
    words.replace({ value: stored?.values ? formatFieldValue(value, stored, app) : value, count }),
  ) ?? [words.fill({ label: field.label })];
  const [entries, setEntries] = useState(() =>
    labels.map((): Entry => ({
      value: (olds ? undefined : field.default) ?? (isBoolean(field) ? false : null),
    })),
  );
  const [isTried, setTried] = useState(false);
  const isBlank = entries.every(({ value }) => isEmpty(value));

  function faultOf({ value, fault }: Entry): string | undefined {
    const parsed = parseFieldValue(spec, value);
    return fault ?? (parsed.ok ? undefined : parsed.message);
  }

  /** The file names a record by its title, unless several have that. */
  async function written({ value, title }: Entry): Promise<FieldValue> {
    if (!isLink(field) || !title) return value;
    return (await findNamed(app, spec, [title])).get(title)?.length === 1 ? title : value;
  }

  const submit = useAfterInput(async () => {
    setTried(true);
    if (isBlank || entries.some(faultOf)) return;
    const values = await Promise.all(entries.map(written));
    const pairs = olds?.map(({ value }, index): [string, FieldValue] => [value, values[index]!]);
    onEdit(
      pairs
        ? mapEdits(
            field,
            pairs.filter(([, value]) => !isEmpty(value)),
          )
        : fillEdits(draft, field, literalOf(field, values[0]!)),
    );
  });

  return (
    <form
      noValidate
      className={classes.values}
      onSubmit={(event) => {
        event.preventDefault();
        submit().catch(toastFailure);
      }}
    >
      {entries.map((entry, index) => (
        <Control
          key={index}
          field={spec}
          entry={entry}
          frame={{
            label: labels[index],
            error: isTried
              ? (faultOf(entry) ?? (isBlank && index === 0 ? words.needsValue : undefined))
              : undefined,
          }}
          onChange={(changed) => setEntries((held) => held.with(index, changed))}
        />
      ))}
      <Button type="submit">{words.use({ count: entries.length })}</Button>
    </form>
  );
}

import { useState } from 'react';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { RefScope } from '../api/records.ts';
import { sortRefusal } from '../api/refusal.ts';
import type { Field } from '../model/app.ts';
import { isBlank, own } from '../model/values.ts';
import { faultOf, valueOf, valuesForScope } from './checks.ts';
import type { ControlProps, Entry } from './field-ui.ts';

interface ShortForm {
  control: (field: Field) => ControlProps;
  /** The values, or null after marking those that are at fault. */
  collect: () => Record<string, FieldValue> | null;
  /** The refusal's reasons that belong to none of the fields. */
  messages: string[];
}

/** Whose fields they are: a new record's, or the inputs of an action on an existing one. */
type Owner = { entity: string } | { entity: string; action: string; record: string };

/** A few fields in a dialog, with the server's last refusal shown beside them. */
export function useShortForm(fields: Field[], refusal: Error | null, owner: Owner): ShortForm {
  const [entries, setEntries] = useState<Record<string, Entry>>({});
  const [sent, setSent] = useState<Record<string, Entry> | null>(null);
  const entryOf = (field: Field): Entry => own(entries, field.name) ?? { value: field.default ?? null };
  const refused = sortRefusal(
    refusal,
    fields.map((field) => field.name),
  );

  function errorOf(field: Field): string | undefined {
    if (!sent) return undefined;
    const untouched = own(sent, field.name) === own(entries, field.name);
    return faultOf(field, entryOf(field)) ?? (untouched ? refused.at(field.name) : undefined);
  }

  function scopeOf({ name }: Field): RefScope {
    if ('action' in owner) return { for: `${owner.entity}.${owner.action}.${name}`, record: owner.record };
    return { for: `${owner.entity}.${name}`, with: JSON.stringify(valuesForScope(fields, entryOf)) };
  }

  return {
    control: (field) => ({
      field,
      entry: entryOf(field),
      frame: {
        label: field.label,
        description: field.help,
        required: field.required,
        error: errorOf(field),
        'data-autofocus': field === fields[0] || undefined,
      },
      scope: field.limited ? scopeOf(field) : undefined,
      onChange: (entry) => setEntries((held) => ({ ...held, [field.name]: entry })),
    }),
    collect() {
      setSent(entries);
      if (fields.some((field) => faultOf(field, entryOf(field)))) return null;
      // A blank is left out, so that the server may fill it in, unless the person cleared a default.
      const given = fields.filter(
        (field) => !isBlank(valueOf(field, entryOf(field))) || !isBlank(field.default),
      );
      return Object.fromEntries(given.map((field) => [field.name, valueOf(field, entryOf(field))]));
    },
    messages: refused.others,
  };
}

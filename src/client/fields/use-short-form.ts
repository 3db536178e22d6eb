import { useState } from 'react';
import type { Defaults, RecordBody, RefScope } from '../api/records.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { useApp, type Field } from '../model/app.ts';
import { inputDraftName, type ActionOwner } from '../model/action-input.ts';
import { lineageOf } from '../model/lineage.ts';
import { isBlank, own, withTitle } from '../model/values.ts';
import { keep, recall, useKept } from '../ui/tab-storage.ts';
import { faultOf, valueOf, valuesForScope } from './checks.ts';
import type { ControlProps, Entry } from './field-ui.ts';
import { useAskedInputs, type Answers, type AskedInputs } from './use-asked-inputs.ts';
import { fitForUrl } from './use-hidden.ts';
import { useInitialValues } from './use-initial-values.ts';
import { useInputTables, type Entries, type HeldEntries, type InputTableState } from './use-input-tables.ts';

interface ShortForm extends Answers {
  control: (field: Field) => ControlProps & { table?: InputTableState };
  /** The values, or null after marking those that are at fault. */
  collect: (among?: Field[]) => RecordBody | null;
  /** The refusal's reasons that belong to none of the fields. */
  messages: string[];
}

type ActionForm = Pick<ShortForm, 'control' | 'messages'> & AskedInputs;

/** Whose fields they are: a new record's, or the inputs of an action on an existing one. */
type Owner = { entity: string } | (ActionOwner & { isSeveral?: boolean });

/** A few fields of a new record in a dialog, with the server's last refusal shown beside them. */
export function useShortForm(fields: Field[], refusal: Error | null, entity: string): ShortForm {
  return useControls(fields, refusal, { entity }, useState<Entries>({}), undefined);
}

/** The inputs of an action on one record. They are kept in the tab until the action has run or is cancelled. */
export function useActionForm(fields: Field[], refusal: Error | null, owner: ActionOwner): ActionForm {
  const name = inputDraftName(useApp(), owner);
  const initials = useInitialValues([{ key: name, ...owner }])?.get(name);
  const form = useControls(fields, refusal, owner, useKeptEntries(name), initials);
  return { ...form, ...useAskedInputs(fields, owner, form) };
}

/** The inputs of an action on selected records. For several, they start only with what is the same for all. */
export function useSelectionForm(fields: Field[], owner: ActionOwner, records: string[]): ActionForm {
  const name = inputDraftName(useApp(), owner);
  const [record = '', another] = records;
  const wanted = { ...owner, key: another ? 'several' : record, record: another ? undefined : record };
  const initials = useInitialValues([wanted])?.get(wanted.key);
  const form = useControls(
    fields,
    null,
    { ...owner, record, isSeveral: another !== undefined },
    useKeptEntries(name),
    initials,
  );
  const explained = (field: Field): Field =>
    another && initials && field.prefilled && own(initials.values, field.name) === undefined
      ? { ...field, help: [field.help, t.field.ownIfEmpty].filter(Boolean).join(' ') }
      : field;
  const asked = useAskedInputs(fields, { ...owner, record: wanted.record }, form);
  return { ...form, ...asked, control: (field) => form.control(explained(field)) };
}

function useKeptEntries(name: string): HeldEntries {
  return [useKept<Entries>(name) ?? {}, (change) => keep(name, change(recall<Entries>(name) ?? {}))];
}

function useControls(
  fields: Field[],
  refusal: Error | null,
  owner: Owner,
  [entries, setEntries]: HeldEntries,
  initials: Defaults | undefined,
): ShortForm {
  const app = useApp();
  const [sent, setSent] = useState<Entries | null>(null);
  // An entry is kept when its field is renamed, but not when the field's type changes.
  const slotOf = ({ name, type }: Field): string =>
    `${'action' in owner ? name : lineageOf(app, 'field', name, owner.entity)} ${type}`;
  const startOf = ({ name, default: fixed }: Field): Entry =>
    withTitle(fixed ?? own(initials?.values, name) ?? null, own(initials?.titles, name));
  const tables = useInputTables(
    fields,
    'action' in owner ? owner : null,
    [entries, setEntries],
    sent,
    refusal,
  );
  const entryOf = (field: Field): Entry =>
    field.columns ? tables.entryOf(field) : (own(entries, slotOf(field)) ?? startOf(field));
  const isFaulty = (field: Field): boolean => faultOf(field, entryOf(field)) !== null;
  const refused = sortRefusal(refusal, [...fields.map((field) => field.name), ...tables.paths]);

  function errorOf(field: Field): string | undefined {
    if (!sent) return undefined;
    const untouched = own(sent, slotOf(field)) === own(entries, slotOf(field));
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
        'data-autofocus': field.name === fields[0]?.name || undefined,
      },
      table: field.columns && tables.stateOf(field),
      scope: field.limited ? scopeOf(field) : undefined,
      onChange: (entry) => setEntries((held) => ({ ...held, [slotOf(field)]: entry })),
    }),
    typed: Object.fromEntries(
      fields
        .filter((field) => own(entries, slotOf(field)))
        .map((field) => [field.name, isFaulty(field) ? null : fitForUrl(valueOf(field, entryOf(field)))]),
    ),
    isFaulty,
    isRefused: ({ name }) => refused.at(name) !== undefined,
    collect(among = fields) {
      setSent(entries);
      if (among.some(isFaulty)) return null;
      // What the server would fill in is left to it, unless the person has changed or cleared it.
      const given = among.filter((field) => {
        if (field.columns) return tables.stateOf(field).record !== null;
        const hasStart = !isBlank(startOf(field).value);
        if (hasStart) return field.default !== undefined || own(entries, slotOf(field)) !== undefined;
        return !isBlank(valueOf(field, entryOf(field)));
      });
      return Object.fromEntries(
        given.map((field) => [
          field.name,
          field.columns ? tables.collect(field)! : valueOf(field, entryOf(field)),
        ]),
      );
    },
    messages: refused.others,
  };
}

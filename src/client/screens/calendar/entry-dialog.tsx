import { Anchor } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { faultOf, valueOf, valuesForScope } from '../../fields/checks.ts';
import { NO_ENTRY, type Entry } from '../../fields/field-ui.ts';
import { Control, textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, useApp, type Field } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { cellAt, own, titleOf } from '../../model/values.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { usePhone } from '../../ui/use-phone.ts';
import { Details } from '../listing/details.tsx';
import { moveEntry } from './move-entry.ts';
import { rightsQuery } from './rights.ts';
import { endAfterMove, calendarFieldsOf } from './schedule.ts';

interface EntryDialogProps {
  entity: EntityView;
  screen: CalendarView;
  record: RecordJson;
  onClose: () => void;
}

/** A summary of an entry. Typing its dates or choosing its resource moves it without dragging, for the keyboard and for touch. */
export function EntryDialog({ entity, screen, record, onClose }: EntryDialogProps): ReactNode {
  const app = useApp();
  const [, navigate] = useLocation();
  // There, a focused field brings up a keyboard that covers the summary.
  const isPhone = usePhone();
  const schedule = calendarFieldsOf(entity, screen);
  const { from, to, by } = schedule;
  const { data: rights, isPending } = useQuery(rightsQuery(entity, record.id));
  const [edits, setEdits] = useState<Record<string, Entry>>({});
  const [tried, setTried] = useState(false);
  const move = useMutation({
    mutationFn(values: Record<string, FieldValue>) {
      const resource = by && (textOf(by, own(edits, by.name), app) || t.listing.without({ label: by.label }));
      return moveEntry(app, entity, schedule, record, values, resource);
    },
    onSuccess: onClose,
  });
  if (isPending) return null;

  const fields = [from, to, by].flatMap((field) =>
    field && rights?.update.includes(field.name) ? [field] : [],
  );
  const names = fields.map(({ name }) => name);
  const refused = sortRefusal(move.error, names);
  const known = [from.name, to?.name, screen.by, screen.color, ...screen.card.map(({ path }) => path)];
  const others = [...new Set(known)].flatMap((path) =>
    path && path !== entity.title && !names.includes(path) ? [{ path }] : [],
  );
  const href = paths.record(entity.name, record.id);

  /** Until the end is typed, it follows the start. */
  function entryOf(field: Field): Entry {
    const saved = cellAt(record, field.name) ?? NO_ENTRY;
    const start = own(edits, from.name)?.value as string | undefined;
    const follows = field === to && start && saved.value;
    const before = cellAt(record, from.name)?.value as string;
    return (
      own(edits, field.name) ??
      (follows ? { value: endAfterMove(schedule, before, saved.value as string, start) } : saved)
    );
  }

  function submit(): void {
    if (fields.length === 0) return navigate(href);
    setTried(true);
    if (fields.some((field) => faultOf(field, entryOf(field)))) return;
    move.mutate(Object.fromEntries(fields.map((field) => [field.name, valueOf(field, entryOf(field))])));
  }

  return (
    <FormDialog
      title={titleOf(entity, record)}
      submitLabel={fields.length > 0 ? t.listing.move : t.calendar.open({ label: entity.label })}
      cancelLabel={t.common.close}
      busy={move.isPending}
      messages={refused.others}
      onSubmit={submit}
      onClose={onClose}
    >
      <Details record={record} columns={columnsOf(app, entity, others)} />
      {fields.length === 0 && rights?.locked && <Notice icon={Lock}>{rights.locked}</Notice>}
      {fields.map((field, index) => (
        <Control
          key={field.name}
          field={field}
          entry={entryOf(field)}
          scope={{
            for: `${entity.name}.${field.name}`,
            record: record.id,
            with: JSON.stringify(valuesForScope(fields, entryOf)),
          }}
          frame={{
            label: field.label,
            required: field.required,
            error: (tried && faultOf(field, entryOf(field))) || refused.at(field.name),
            'data-autofocus': (index === 0 && !isPhone) || undefined,
          }}
          onChange={(entry) => setEdits((held) => ({ ...held, [field.name]: entry }))}
        />
      ))}
      {fields.length > 0 && (
        <Anchor component={Link} href={href} size="sm" fw={500} w="fit-content">
          {t.calendar.open({ label: entity.label })}
        </Anchor>
      )}
    </FormDialog>
  );
}

import { Button, Group, Modal, Select } from '@mantine/core';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isBoolean, isFile } from '../../../../core/fields/field-types.ts';
import type { ActionView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { violationsOf } from '../../../api/http.ts';
import { faultOf, valueOf } from '../../../fields/checks.ts';
import { NO_ENTRY } from '../../../fields/field-ui.ts';
import { Control } from '../../../fields/registry.tsx';
import { typedSelect } from '../../../fields/typed-select.ts';
import { useShortForm } from '../../../fields/use-short-form.ts';
import { t } from '../../../messages/catalogue.ts';
import { named } from '../../../model/app.ts';
import { titleOf } from '../../../model/values.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import type { Edits } from '../edits/edits.ts';
import { scopeOf } from '../edits/ref-scope.ts';
import classes from './bulk.module.css';
import { running, setting, succeeded, type Command, type Outcomes } from './commands.ts';

interface BulkDialogProps {
  edits: Edits;
  records: RecordJson[];
  /** The records in words: "3 claims". */
  subject: string;
  onSubmit: (title: string, command: Command) => void;
  onClose: () => void;
}

export function InputDialog({
  edits,
  records,
  subject,
  action,
  onSubmit,
  onClose,
}: BulkDialogProps & { action: ActionView }): ReactNode {
  const form = useShortForm(action.input, null, {
    entity: edits.entity.name,
    action: action.name,
    record: records[0]?.id ?? '',
  });
  return (
    <FormDialog
      title={`${action.label}: ${subject}`}
      hint={action.help}
      submitLabel={action.label}
      onClose={onClose}
      onSubmit={() => {
        const input = form.collect();
        if (input) onSubmit(action.label, running(edits, action, input));
      }}
    >
      {action.input.map((field) => (
        <Control key={field.name} {...form.control(field)} />
      ))}
    </FormDialog>
  );
}

export function FieldDialog({
  edits,
  records: [first],
  subject,
  onSubmit,
  onClose,
}: BulkDialogProps): ReactNode {
  // A file belongs to one record.
  const fields = edits.entity.fields.filter((field) => field.can.update && !isFile(field));
  const [name, setName] = useState<string | null>(null);
  const [entry, setEntry] = useState(NO_ENTRY);
  const [tried, setTried] = useState(false);
  const field = named(fields, name);
  const fault = field && faultOf(field, entry);
  const options = fields.map((offered) => ({ value: offered.name, label: offered.label }));

  function choose(chosen: string | null | undefined): void {
    if (!chosen || chosen === name) return;
    setName(chosen);
    setEntry(isBoolean(named(fields, chosen)!) ? { value: false } : NO_ENTRY);
    setTried(false);
  }

  return (
    <FormDialog
      title={t.bulk.editTitle({ records: subject })}
      submitLabel={t.common.save}
      onClose={onClose}
      onSubmit={() => {
        setTried(true);
        if (field && !fault)
          onSubmit(
            t.bulk.change({ label: field.label }),
            setting(edits, field.name, entry, valueOf(field, entry)),
          );
      }}
    >
      <Select
        {...typedSelect(options, (option) => choose(option?.value))}
        data-autofocus
        searchable
        label={t.bulk.field}
        placeholder={t.field.choose}
        nothingFoundMessage={t.field.noMatch}
        allowDeselect={false}
        data={options}
        value={name}
        error={tried && !field ? t.bulk.fieldNeeded : undefined}
        onChange={choose}
      />
      {field && (
        <Control
          key={field.name}
          field={field}
          entry={entry}
          scope={first && scopeOf(edits, first, field)}
          frame={{
            label: t.bulk.value,
            description: field.required || isBoolean(field) ? undefined : t.bulk.emptyClears,
            error: (tried && fault) || undefined,
          }}
          onChange={setEntry}
        />
      )}
    </FormDialog>
  );
}

export interface Report {
  title: string;
  outcomes: Outcomes;
  /** Given where a reply was lost. */
  onRetry?: () => void;
}

interface OutcomesDialogProps extends Report {
  entity: EntityView;
  onClose: () => void;
}

/** What became of each record, the refused ones first. */
export function OutcomesDialog({
  entity,
  title,
  outcomes,
  onRetry,
  onClose,
}: OutcomesDialogProps): ReactNode {
  const done = succeeded(outcomes).length;
  const listed = [...outcomes].sort(
    ([, a], [, b]) => Number(b instanceof Error) - Number(a instanceof Error),
  );
  return (
    <Modal
      opened
      size="lg"
      title={t.bulk.someDone({ title, done, all: outcomes.size })}
      returnFocus={false}
      onClose={onClose}
    >
      <ul className={classes.outcomes} tabIndex={0} aria-label={t.bulk.outcomes}>
        {listed.map(([record, outcome]) => (
          <li key={record.id}>
            {outcome instanceof Error ? (
              <CircleAlert size={15} color="var(--danger)" />
            ) : (
              <CircleCheck size={15} color="var(--accent-text)" />
            )}
            <strong>{titleOf(entity, record)}</strong>
            <span>
              {outcome instanceof Error
                ? violationsOf(outcome)
                    .map(({ message }) => message)
                    .join(' ')
                : t.bulk.done}
            </span>
          </li>
        ))}
      </ul>
      <Group justify="flex-end" mt="md" gap="xs">
        {onRetry && (
          <Button variant="default" onClick={onRetry}>
            {t.common.retry}
          </Button>
        )}
        <Button data-autofocus onClick={onClose}>
          {t.bulk.ok}
        </Button>
      </Group>
    </Modal>
  );
}

import { Button, Group, Modal, Select } from '@mantine/core';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isBoolean, isFile, isLinkList } from '../../../../core/fields/field-types.ts';
import type { ActionView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { violationsOf } from '../../../api/http.ts';
import { faultOf, valueOf } from '../../../fields/checks.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { InputControl } from '../../../fields/input-control.tsx';
import { Control } from '../../../fields/registry.tsx';
import { typedSingleSelect } from '../../../fields/typed-select.ts';
import { useSelectionForm } from '../../../fields/use-short-form.ts';
import { t } from '../../../messages/catalogue.ts';
import { forgetInput, onSelection } from '../../../model/action-input.ts';
import { named, useApp } from '../../../model/app.ts';
import { titleOf } from '../../../model/values.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { currentName } from '../edits/drafts.ts';
import type { Edits } from '../edits/edits.ts';
import { scopeOf } from '../edits/ref-scope.ts';
import classes from './bulk.module.css';
import {
  LIST_CHANGES,
  running,
  setting,
  succeeded,
  type Command,
  type ListChange,
  type Outcomes,
} from './commands.ts';

interface BulkDialogProps {
  edits: Edits;
  records: RecordJson[];
  /** The records in words: "3 claims". */
  subject: string;
  /** What was typed is kept for another try until `onAllDone` is called. */
  onSubmit: (title: string, command: Command, onAllDone?: () => void) => void;
  onClose: () => void;
}

export function InputDialog({
  edits,
  records,
  subject,
  action,
  onSubmit,
  onClose,
}: Omit<BulkDialogProps, 'edits'> & {
  edits: Pick<Edits, 'entity' | 'storageKey'>;
  action: ActionView;
}): ReactNode {
  const app = useApp();
  const owner = onSelection(edits.entity.name, action.name);
  const form = useSelectionForm(
    action.input,
    owner,
    records.map(({ id }) => id),
  );
  const forget = (): void => forgetInput(app, owner);
  return (
    <FormDialog
      title={`${action.label}: ${subject}`}
      hint={action.help}
      submitLabel={action.label}
      keepsText
      onCancel={forget}
      onClose={onClose}
      onSubmit={() => form.submit((input) => onSubmit(action.label, running(edits, action, input), forget))}
    >
      {form.asked.map((field) => (
        <InputControl key={field.name} {...form.control(field)} />
      ))}
    </FormDialog>
  );
}

/** A field, and the value that was typed for it. */
export interface FieldEdit {
  name: string;
  entry: Entry;
  change: ListChange;
}

interface FieldDialogProps extends BulkDialogProps {
  /** The last edit, if some record refused it. The dialog starts from it. */
  unfinished: FieldEdit | null;
  onUnfinished: (edit: FieldEdit | null) => void;
}

export function FieldDialog({
  edits,
  records: [first],
  subject,
  unfinished,
  onUnfinished,
  onSubmit,
  onClose,
}: FieldDialogProps): ReactNode {
  const app = useApp();
  // A file belongs to one record.
  const fields = edits.entity.fields.filter((field) => field.can.update && !isFile(field));
  const [chosenName, setName] = useState(unfinished?.name ?? null);
  const name = chosenName && currentName(app, edits.entity, chosenName);
  const [entry, setEntry] = useState(unfinished?.entry ?? NO_ENTRY);
  const [tried, setTried] = useState(false);
  const field = named(fields, name);
  const [listChange, setListChange] = useState(unfinished?.change ?? 'add');
  const change = field && isLinkList(field) ? listChange : 'replace';
  const fault = field && faultOf(change === 'replace' ? field : { ...field, required: true }, entry);
  const options = fields.map((offered) => ({ value: offered.name, label: offered.label }));

  function choose(chosen: string): void {
    setName(chosen);
    setEntry(isBoolean(named(fields, chosen)!) ? { value: false } : NO_ENTRY);
    setTried(false);
  }

  return (
    <FormDialog
      title={t.bulk.editTitle({ records: subject })}
      submitLabel={t.common.save}
      onCancel={() => onUnfinished(null)}
      onClose={onClose}
      onSubmit={() => {
        setTried(true);
        if (!field || fault) return;
        onUnfinished({ name: field.name, entry, change: listChange });
        onSubmit(
          t.bulk.change({ label: field.label }),
          setting(edits, field.name, entry, valueOf(field, entry), change),
          () => onUnfinished(null),
        );
      }}
    >
      <Select
        {...typedSingleSelect(options, name, choose)}
        data-autofocus
        searchable
        label={t.bulk.field}
        placeholder={t.field.choose}
        nothingFoundMessage={t.field.noMatch}
        allowDeselect={false}
        error={tried && !field ? t.bulk.fieldNeeded : undefined}
      />
      {field && isLinkList(field) && (
        <Select
          label={t.bulk.listChange}
          allowDeselect={false}
          data={LIST_CHANGES.map((value) => ({ value, label: t.bulk.listChanges[value] }))}
          value={change}
          onChange={(chosen) => setListChange(chosen as ListChange)}
        />
      )}
      {field && (
        <Control
          key={chosenName}
          field={field}
          entry={entry}
          scope={first && change !== 'remove' ? scopeOf(edits, first, field) : undefined}
          frame={{
            label: t.bulk.value,
            description:
              field.required || isBoolean(field) || change !== 'replace' ? undefined : t.bulk.emptyClears,
            error: (tried && fault) || undefined,
          }}
          onChange={setEntry}
        />
      )}
    </FormDialog>
  );
}

export interface BulkReport {
  title: string;
  outcomes: Outcomes;
  /** Given where a reply was lost. */
  onRetry?: () => void;
}

interface OutcomesDialogProps extends BulkReport {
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

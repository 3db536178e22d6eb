import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { isBoolean, isMultiline, isSequence } from '../../../core/fields/field-types.ts';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { Control, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { blocksOf, type LayoutBlock } from '../../model/layout.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, isBlank, own } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import type { DraftRow } from './draft.ts';
import classes from './form.module.css';
import { LinesEditor } from './lines-editor.tsx';
import { enteredFields, submissionOf } from './submission.ts';
import type { RecordForm } from './use-record-form.ts';

export function FormBlocks({ form }: { form: RecordForm }): ReactNode {
  const { plan, shown } = form;
  if (!shown.isKnown) return <SkeletonRows rows={6} />;
  const blocks = blocksOf(plan.entity);
  // The form also offers the fields that the record page leaves out.
  const placed = blocks.flatMap((block) =>
    block.kind === 'fields' ? block.fields.map(({ name }) => name) : [],
  );
  const unplaced = plan.writable.filter((field) => !placed.includes(field.name));
  const rest: LayoutBlock = { kind: 'fields', key: 'rest', label: null, fields: unplaced, items: [] };

  return (
    <>
      {[...blocks, rest].map((block) => {
        if (block.kind === 'fields') {
          const fields = block.fields.filter(({ name }) => !shown.hides(name, block.label));
          return <Fields key={block.key} form={form} label={block.label} fields={fields} />;
        }
        const listPlan = plan.lists.find(({ list }) => list.name === block.list.name);
        if (!listPlan || shown.hides(block.list.name, block.section)) return null;
        return <LinesEditor key={block.key} form={form} label={block.label} plan={listPlan} />;
      })}
      {plan.entity.shown_by && <HiddenNote form={form} />}
    </>
  );
}

/** Says which entries have gone out of sight. After a refusal that names no field, it offers the hidden ones. */
function HiddenNote({ form }: { form: RecordForm }): ReactNode {
  const { plan, draft, shown } = form;
  const members = [...plan.writable, ...plan.lists.map(({ list }) => list)];
  const { body } = submissionOf(plan, draft);
  const labels = shown.leftOut
    .filter((name) => !isBlank(own(body, name) as FieldValue))
    .flatMap((name) => named(members, name)?.label ?? []);
  const mayHelp = form.messages.length > 0 && shown.hidden.some((name) => named(members, name));
  return (
    <div role="status" className={classes.hiddenNote}>
      {labels.length > 0 && <p>{t.form.notApplying({ labels })}</p>}
      {mayHelp && (
        <Button variant="default" onClick={() => shown.reveal(shown.hidden)}>
          {t.form.showAll}
        </Button>
      )}
    </div>
  );
}

function Fields({
  form,
  label,
  fields,
}: {
  form: RecordForm;
  label: string | null;
  fields: FieldView[];
}): ReactNode {
  const app = useApp();
  const { entity, start } = form.plan;
  const row = form.draft.record;
  const entered = enteredFields(form.plan, row).map(({ name }) => name);
  const hasValue = ({ base }: DraftRow, { name }: FieldView): boolean => !isBlank(cellAt(base, name)?.value);
  // On a new record, a read-only field is shown only once it has been filled from what was entered.
  const isContext = (field: FieldView): boolean =>
    hasValue(row, field) &&
    (row.saved ? !field.computed && field.name !== entity.title : !hasValue(start.record, field));
  const shown = fields.filter((field) => entered.includes(field.name) || isContext(field));
  if (shown.length === 0) return null;
  return (
    <Section label={label}>
      <div className={classes.fields}>
        {shown.map((field) => {
          if (!entered.includes(field.name)) {
            return (
              <dl key={`fixed ${field.name}`} className={classes.fixed}>
                <dt>{field.label}</dt>
                <dd>
                  <Value field={field} cell={cellAt(row.base, field.name)} />
                </dd>
              </dl>
            );
          }
          const control = form.control(null, row, field);
          const required = field.required && !isSequence(field);
          return (
            <div
              key={lineageOf(app, 'field', field.name, entity.name)}
              data-multiline={isMultiline(field) || undefined}
              data-checkbox={isBoolean(field) || undefined}
              onBlur={() => own(row.edits, field.name) && form.leave(field.name)}
            >
              <Control {...control} frame={{ ...control.frame, label: field.label, required }} />
            </div>
          );
        })}
      </div>
    </Section>
  );
}

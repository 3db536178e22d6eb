import type { ReactNode } from 'react';
import { isBoolean, isMultiline, isSequence } from '../../../core/fields/field-types.ts';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import { Control, Value } from '../../fields/registry.tsx';
import { useApp } from '../../model/app.ts';
import { blocksOf, type LayoutBlock } from '../../model/layout.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, isBlank, own } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import type { DraftRow } from './draft.ts';
import classes from './form.module.css';
import { LinesEditor } from './lines-editor.tsx';
import { enteredFields } from './submission.ts';
import type { RecordForm } from './use-record-form.ts';

export function FormBlocks({ form }: { form: RecordForm }): ReactNode {
  const { plan } = form;
  const blocks = blocksOf(plan.entity);
  // The form also offers the fields that the record page leaves out.
  const placed = blocks.flatMap((block) =>
    block.kind === 'fields' ? block.fields.map(({ name }) => name) : [],
  );
  const unplaced = plan.writable.filter((field) => !placed.includes(field.name));
  const rest: LayoutBlock = { kind: 'fields', key: 'rest', label: null, fields: unplaced };

  return [...blocks, rest].map((block) => {
    if (block.kind === 'fields')
      return <Fields key={block.key} form={form} label={block.label} fields={block.fields} />;
    const listPlan = plan.lists.find(({ list }) => list.name === block.list.name);
    return listPlan && <LinesEditor key={block.key} form={form} label={block.label} plan={listPlan} />;
  });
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

import { Checkbox, MultiSelect, Select, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Draft } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { t } from '../../messages/catalogue.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Refused } from '../../ui/notice.tsx';
import classes from '../../builder/builder.module.css';
import { resolve, type Answer, type EditForm, type Question } from './form-model.ts';

interface ControlProps {
  question: Question;
  value: Answer | undefined;
  error: string | false;
  isFirst: boolean;
  onChange: (value: Answer) => void;
}

function Control({ question, value, error, isFirst, onChange }: ControlProps): ReactNode {
  const { label, hint: description, required = false, options, control } = question;
  const common = {
    label,
    description,
    error,
    withAsterisk: required,
    'data-autofocus': isFirst || undefined,
  };
  const text = (value as string | undefined) ?? '';
  const typed = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    onChange(currentTarget.value);
  switch (control) {
    case 'tick':
      return <Checkbox label={label} checked={value === true} onChange={() => onChange(value !== true)} />;
    case 'one':
      return (
        <Select
          {...common}
          data={options}
          value={text || null}
          allowDeselect={!required}
          onChange={(next) => onChange(next ?? '')}
        />
      );
    case 'several':
      return (
        <MultiSelect
          {...common}
          data={options}
          value={(value as string[] | undefined) ?? []}
          onChange={onChange}
        />
      );
    case 'lines':
      return <Textarea {...common} autosize minRows={3} value={text} onChange={typed} />;
    case 'code':
      return (
        <TextInput
          {...common}
          className={classes.code}
          spellCheck={false}
          autoCapitalize="off"
          value={text}
          onChange={typed}
        />
      );
    case 'text':
      return <TextInput {...common} value={text} onChange={typed} />;
  }
}

interface EditDialogProps {
  form: EditForm;
  draft: Draft;
  onEdit: (text: string) => void;
  onClose: () => void;
}

export function EditDialog({ form, draft, onEdit, onClose }: EditDialogProps): ReactNode {
  const [entered, setEntered] = useState<Record<string, Answer>>({});
  const [tried, setTried] = useState(false);
  const [reasons, setReasons] = useState<string[]>([]);
  const { questions, answers, valueOf } = resolve(form, entered);
  const isMissing = ({ key, required }: Question): boolean => required === true && !answers.list(key);

  function submit(): void {
    setTried(true);
    if (questions.some(isMissing)) return;
    try {
      onEdit(makeEdit(draft, form.edit(answers)).source);
      onClose();
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      setReasons(error.reasons);
    }
  }

  return (
    <FormDialog
      title={form.title}
      hint={form.hint}
      submitLabel={t.definition.forms.submit}

      onSubmit={submit}
      onClose={onClose}
    >
      {questions.map((question, index) => (
        <Control
          key={question.key}
          question={question}
          value={valueOf(question.key)}
          error={tried && isMissing(question) && t.definition.forms.missing}
          isFirst={index === 0}
          onChange={(value) => setEntered({ ...entered, [question.key]: value })}
        />
      ))}
      <Refused messages={reasons} />
    </FormDialog>
  );
}

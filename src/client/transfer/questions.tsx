import { Radio } from '@mantine/core';
import { CircleCheck, CircleHelp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { dateFormat } from '../../core/format/region.ts';
import type { DateOrder, DecimalMark } from '../../core/protocol/import-export.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import classes from './transfer.module.css';

interface AskedProps<Answer> {
  problems: { code: string; message: string }[];
  answer: Answer | undefined;
  onAnswer: (answer: Answer) => void;
}

interface QuestionProps<Answer extends string> extends AskedProps<Answer> {
  code: string;
  title: string;
  options: (doubt: string) => Record<Answer, string>;
}

/** Stays once it is answered, when the server no longer asks, so that the answer can be changed. */
function Question<Answer extends string>(props: QuestionProps<Answer>): ReactNode {
  const { code, title, options, problems, answer, onAnswer } = props;
  const open = problems.find((problem) => problem.code === code)?.message;
  const [doubt, setDoubt] = useState(open ?? '');
  if (open && open !== doubt) setDoubt(open);
  if (!open && !answer) return null;
  return (
    <div className={classes.question} data-open={!answer || undefined}>
      {answer ? <CircleCheck size={16} /> : <CircleHelp size={16} />}
      <div>
        <strong>{title}</strong>
        <p>{doubt}</p>
      </div>
      <div role="radiogroup" aria-label={title}>
        {(Object.entries(options(doubt)) as [Answer, string][]).map(([value, label]) => (
          <Radio
            key={value}
            name={code}
            label={label}
            checked={value === answer}
            onChange={() => onAnswer(value)}
          />
        ))}
      </div>
    </div>
  );
}

/** Shows what each answer makes of the date that the doubt quotes. */
function dateOrders(doubt: string): Record<DateOrder, string> {
  const [, first, second] = /"(\d\d?)\D+(\d\d?)\D/.exec(doubt) ?? [];
  if (!first || !second) return t.transfer.orders;
  const format = dateFormat(LANGUAGE, { day: 'numeric', month: 'long' });
  const read = (day: string, month: string): string => format.format(Date.UTC(2000, +month - 1, +day));
  return {
    dmy: `${t.transfer.orders.dmy}: ${read(first, second)}`,
    mdy: `${t.transfer.orders.mdy}: ${read(second, first)}`,
  };
}

export function DateQuestion(props: AskedProps<DateOrder>): ReactNode {
  return <Question {...props} code="DATE_ORDER" title={t.transfer.dateQuestion} options={dateOrders} />;
}

export function DecimalQuestion(props: AskedProps<DecimalMark>): ReactNode {
  return (
    <Question
      {...props}
      code="DECIMAL_MARK"
      title={t.transfer.decimalQuestion}
      options={() => t.transfer.marks}
    />
  );
}

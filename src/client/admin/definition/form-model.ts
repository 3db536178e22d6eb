import { MAX_NAME_LENGTH, sentenceCase } from '../../../core/definition/names.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { t } from '../../messages/catalogue.ts';

export interface Option {
  value: string;
  label: string;
}

export type Answer = string | string[] | boolean;

export interface Question {
  key: string;
  label: string;
  hint?: string;
  /** `code` is a name or an expression. */
  control: 'text' | 'code' | 'lines' | 'tick' | 'one' | 'several';
  options?: Option[];
  required?: boolean;
  /** The answer until someone gives another. */
  preset?: Answer;
}

/** The answers, each undefined where it is blank or was not asked for, so that it is not written. */
export interface Answers {
  text: (key: string) => string | undefined;
  list: (key: string) => string[] | undefined;
  tick: (key: string) => true | undefined;
}

export interface EditForm {
  title: string;
  hint?: string;
  /** Later questions may depend on the answers to earlier ones. */
  ask: (answers: Answers) => (Question | false)[];
  edit: (answers: Answers) => Edit;
}

/** The questions that stand, given what has been entered, and their answers. */
export function resolve(
  form: EditForm,
  entered: Record<string, Answer>,
): { questions: Question[]; answers: Answers; valueOf: (key: string) => Answer | undefined } {
  let questions: Question[] = [];
  const valueOf = (key: string): Answer | undefined => {
    const { options, preset } = questions.find((question) => question.key === key) ?? { preset: '' };
    const value = questions.some((question) => question.key === key) ? (entered[key] ?? preset) : undefined;
    const isOffered = (one: unknown): boolean => options?.some((option) => option.value === one) ?? true;
    return Array.isArray(value) ? value.filter(isOffered) : isOffered(value) ? value : undefined;
  };
  const answers: Answers = {
    text: (key) => (valueOf(key) as string | undefined)?.trim() || undefined,
    tick: (key) => valueOf(key) === true || undefined,
    list(key) {
      const value = valueOf(key) as string | string[] | undefined;
      const items = typeof value === 'string' ? value.split('\n').map((line) => line.trim()) : (value ?? []);
      return items.some(Boolean) ? items.filter(Boolean) : undefined;
    },
  };
  // Each pass can bring in the questions that depend on those of the last.
  for (let pass = 0; pass < 3; pass++) questions = form.ask(answers).filter((question) => question !== false);
  return { questions, answers, valueOf };
}

export const optionsOf = (things: Iterable<{ name: string; label: string }>): Option[] =>
  [...things].map(({ name, label }) => ({ value: name, label }));

export const wordOptions = (words: Record<string, string>): Option[] =>
  Object.entries(words).map(([value, label]) => ({ value, label }));

export function nameFor(label = ''): string {
  return label
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .normalize('NFKD')
    .replace(/(?<=[aou])\u0308/g, 'e')
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^[\d_]+/, '')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/_$/, '');
}

/** A label, and a name that follows it until someone types their own. */
export function naming({ text }: Answers, was?: { name: string; label: string }): Question[] {
  const words = t.definition.ask;
  const name = was && text('label') === was.label ? was.name : nameFor(text('label')) || was?.name;
  return [
    {
      key: 'label',
      label: words.label,
      hint: words.labelHint,
      control: 'text',
      required: true,
      preset: was?.label,
    },
    { key: 'name', label: words.name, hint: words.nameHint, control: 'code', required: true, preset: name },
  ];
}

/** A label is written only where the name does not give it. */
export const ownLabel = ({ text }: Answers): string | undefined =>
  text('label') === sentenceCase(text('name')!) ? undefined : text('label');

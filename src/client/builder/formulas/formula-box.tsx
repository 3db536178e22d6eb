import { Textarea } from '@mantine/core';
import { SquareFunction } from 'lucide-react';
import {
  useEffect,
  useId,
  useImperativeHandle,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { flushSync } from 'react-dom';
import { isRecordList } from '../../../core/conditions/vocabulary.ts';
import { completionsAt, functionAt, type Completion } from '../../../core/formulas/complete.ts';
import type { Span } from '../../../core/formulas/faults.ts';
import type { FormulaContext } from '../../../core/formulas/values.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { b } from '../messages.ts';
import classes from './formulas.module.css';
import { helpOf, usageOf } from './words.ts';

const MOST_OPTIONS = 8;

export interface FormulaBoxHandle {
  /** Puts text in the place of a span, or else of the selection, and the caret after it. */
  replace: (text: string, span?: Span) => void;
}

interface FormulaBoxProps {
  ref: Ref<FormulaBoxHandle>;
  label: string;
  text: string;
  onChange: (text: string) => void;
  /** Null where the text is an expression, for which nothing is completed. */
  context: FormulaContext | null;
  /** Stands below the box, unless a label is being completed. */
  fault: ReactNode;
  autoFocus?: boolean;
  onFocus: () => void;
}

export function CompletionIcon({ step }: Pick<Completion, 'step'>): ReactNode {
  const Icon = step ? FIELD_UIS[step.field.type].icon : SquareFunction;
  return <Icon size={13} aria-hidden />;
}

/** A list is of use only through its fields, so its dot comes with it. */
export const textToInsert = ({ text, step }: Completion): string =>
  step && isRecordList(step.field) ? `${text}.` : text;

/** The box in which a formula is typed. It offers labels and functions, and Enter saves. */
export function FormulaBox({
  ref,
  label,
  text,
  onChange,
  context,
  fault,
  autoFocus,
  onFocus,
}: FormulaBoxProps): ReactNode {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const popup = useRef<HTMLUListElement>(null);
  const [caret, setCaret] = useState<number | null>(null);
  // The list opens on typing and on the down arrow, and not where the caret is merely moved.
  const [list, setList] = useState<{ active: number; isAsked?: boolean } | null>(null);

  const found = context && list && caret !== null ? completionsAt(text, caret, context) : null;
  const options = found && (found.isBegun || list?.isAsked) ? found.options.slice(0, MOST_OPTIONS) : [];
  const active = options[list?.active ?? 0];
  const within = context && caret !== null ? functionAt(text, caret, context) : undefined;

  useEffect(() => {
    if (!autoFocus) return;
    input.current!.focus();
    input.current!.setSelectionRange(input.current!.value.length, input.current!.value.length);
  }, [autoFocus]);

  useEffect(() => void popup.current?.scrollIntoView({ block: 'nearest' }), [options.length]);

  function replace(given: string, span?: Span): void {
    const box = input.current!;
    const { start, end } = span ?? { start: box.selectionStart, end: box.selectionEnd };
    const head = text.slice(0, start) + (text.trim() === '' ? '=' : '') + given;
    flushSync(() => onChange(head + text.slice(end)));
    box.focus();
    box.setSelectionRange(head.length, head.length);
    setCaret(head.length);
    setList(given.endsWith('.') ? { active: 0 } : null);
  }
  useImperativeHandle(ref, () => ({ replace }));

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, ctrlKey, nativeEvent, currentTarget } = event;
    if (nativeEvent.isComposing || shiftKey) return;
    const isTyped = found && active?.text.toLowerCase() === text.slice(found.start, found.end).toLowerCase();
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    const isAtEnd = currentTarget.selectionStart === text.length;
    if (active && step) setList({ ...list, active: (list!.active + step + options.length) % options.length });
    else if (active && key === 'Escape') setList(null);
    else if (active && !isTyped && (key === 'Enter' || key === 'Tab')) replace(textToInsert(active), found!);
    else if ((key === 'ArrowDown' && isAtEnd) || (key === ' ' && ctrlKey))
      setList({ active: 0, isAsked: true });
    else if (key === 'Enter' && context) {
      setList(null);
      currentTarget.form?.requestSubmit();
    } else return void (/^(Arrow|Home|End)/.test(key) && setList(null));
    event.preventDefault();
  }

  const showsFault = Boolean(fault) && !active;
  return (
    <div className={classes.box}>
      <Textarea
        ref={input}
        autosize
        minRows={2}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={active && `${id}-list`}
        aria-activedescendant={active && `${id}-${list!.active}`}
        attributes={{ input: { 'aria-describedby': `${id}-note` } }}
        error={showsFault}
        placeholder={b.formulas.placeholder}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value);
          setCaret(currentTarget.selectionStart);
          setList({ active: 0 });
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onKeyDown={onKeyDown}
        onMouseDown={() => setList(null)}
        onFocus={onFocus}
        onBlur={() => setList(null)}
      />
      <div className={classes.anchor}>
        {active && (
          <ul
            ref={popup}
            id={`${id}-list`}
            role="listbox"
            aria-label={b.formulas.completions}
            className={classes.options}
          >
            {options.map((option, index) => (
              <li
                key={option.text}
                id={`${id}-${index}`}
                role="option"
                aria-selected={option === active}
                onMouseDown={(event) => {
                  event.preventDefault();
                  replace(textToInsert(option), found!);
                }}
              >
                {(option.step ?? option.name) && <CompletionIcon step={option.step} />}
                <b>{option.label}</b>
                {option.name && <span>{helpOf(option.name)}</span>}
              </li>
            ))}
          </ul>
        )}
      </div>
      <div id={`${id}-note`} role="status" className={classes.below}>
        {showsFault && fault}
        {within && (
          <p className={classes.note}>
            <code>{usageOf(within, context!)}</code> {helpOf(within)}
          </p>
        )}
      </div>
    </div>
  );
}

import { useState, type ReactNode } from 'react';
import { fitsField, labelOfTerm, type TermChoice } from '../../core/conditions/choices.ts';
import { NO_VALUE, pathTerm, UNITS, type PathTerm, type Term } from '../../core/conditions/model.ts';
import { AMOUNT } from '../../core/conditions/print.ts';
import { fieldOfTerm, type Vocabulary } from '../../core/conditions/vocabulary.ts';
import { USER } from '../../core/definition/names.ts';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { isBoolean, isDated, isFile, isInteger, isLink, valueKindOf } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Entry } from '../fields/field-ui.ts';
import { Control } from '../fields/registry.tsx';
import { t } from '../messages/catalogue.ts';
import classes from './conditions.module.css';
import { useSentenceSettings } from './context.ts';
import { TermPicker, type OtherChoice } from './term-picker.tsx';
import { WordSelect } from './word-select.tsx';

interface TermProps {
  vocabulary: Vocabulary;
  label: string;
  onChange: (term: Term) => void;
}

function valueOf({ value, items }: Entry): FieldValue {
  if (!items) return value;
  return items.some((item) => item.fault)
    ? null
    : items.flatMap((item) => (item.value === null ? [] : String(item.value)));
}

function ValueInput({
  label,
  field,
  value,
  onChange,
}: TermProps & { field: FieldSpec; value: FieldValue }): ReactNode {
  const { inPanel, onFault } = useSentenceSettings();
  // A condition holds the value alone. Half-typed text and a ref's title are held here for as long as they go with it.
  const [held, setHeld] = useState<Entry>();
  const entry = held && String(valueOf(held) ?? '') === String(value ?? '') ? held : { value };
  if (isBoolean(field))
    return (
      <WordSelect
        label={label}
        values={['yes', 'no']}
        labelOf={(word) => t.field[word]}
        value={value === null ? null : value ? 'yes' : 'no'}
        onChange={(word) => onChange({ kind: 'value', value: word === 'yes' })}
      />
    );
  return (
    <Control
      inPanel={inPanel}
      field={field}
      entry={entry}
      frame={{ 'aria-label': label, error: entry.fault }}
      onChange={(changed) => {
        setHeld(changed);
        onChange({
          kind: 'value',
          value: valueOf(changed),
          isFaulty: [changed, ...(changed.items ?? [])].some((one) => one.fault),
        });
        if (changed.fault) onFault?.(changed.fault);
      }}
    />
  );
}

/** Moves a date or a time: "minus 30 days". Nothing for a term of another type. */
export function ShiftInput({ vocabulary, label, term, onChange }: TermProps & { term: PathTerm }): ReactNode {
  const field = fieldOfTerm(vocabulary, term);
  const kind = field && !field.multiple && valueKindOf(field);
  if (kind !== 'date' && kind !== 'datetime' && kind !== 'time') return null;
  const { shift } = term;
  const byDay = kind === 'date' || vocabulary.isFilter;
  const units = kind === 'time' ? UNITS.slice(3) : byDay ? UNITS.slice(0, 3) : UNITS;
  const words = t.condition.shift;
  const sign = (
    <WordSelect
      label={words.sign({ label })}
      values={['exactly', 'minus', 'plus']}
      labelOf={(word) => words[word]}
      value={!shift ? 'exactly' : shift.sign === '+' ? 'plus' : 'minus'}
      onChange={(word) =>
        onChange({
          ...term,
          shift:
            word === 'exactly'
              ? undefined
              : { amount: NO_VALUE, unit: units[0], ...shift, sign: word === 'plus' ? '+' : '-' },
        })
      }
    />
  );
  if (!shift) return sign;
  return (
    <div className={classes.sentence}>
      {sign}
      <TermInput
        isAmount
        vocabulary={vocabulary}
        label={words.amount({ label })}
        field={AMOUNT}
        term={shift.amount}
        onChange={(amount) => onChange({ ...term, shift: { ...shift, amount } })}
      />
      <WordSelect
        label={words.unit({ label })}
        values={[...new Set([...units, shift.unit])]}
        labelOf={(unit) => words.units[unit]}
        value={shift.unit}
        onChange={(unit) => onChange({ ...term, shift: { ...shift, unit } })}
      />
    </div>
  );
}

interface TermInputProps extends TermProps {
  /** What is expected, and so the control of a typed value. */
  field: FieldSpec;
  term: Term;
  /** Narrows what may be picked. */
  offers?: (choice: TermChoice) => boolean;
  /** Further entries, and what is shown while one of them is chosen. */
  others?: OtherChoice[];
  shown?: string;
  /** Whether nothing but a typed value will do. */
  isTypedOnly?: boolean;
  /** Whether a list may be picked, although one value is typed. */
  takesLists?: boolean;
  /** Whether a value of any type may be picked. */
  takesAny?: boolean;
  /** Whether it is the number of days by which a date is moved. */
  isAmount?: boolean;
}

/** The right side of a sentence: a typed value, or something that is picked in its place. */
export function TermInput(props: TermInputProps): ReactNode {
  const { vocabulary, label, field, term, onChange, isAmount, shown } = props;
  const { renderText, newConstant } = useSentenceSettings();
  const [isNaming, setNaming] = useState(false);
  // A pick replaces the button that had the focus.
  const [wasPicked, setPicked] = useState(false);
  const isTypable = !isFile(field) && (!isLink(field) || field.to !== undefined);
  const typed = { label: t.condition[isLink(field) ? 'pickRecord' : 'typeValue'], isFirst: true };
  const isTyping = term.kind === 'value' && isTypable && shown === undefined;
  const picker = {
    vocabulary,
    label,
    isContextFirst: true,
    offers: (choice: TermChoice) =>
      (props.takesAny || fitsField(choice.field, props.takesLists ? { ...field, multiple: true } : field)) &&
      choice.name !== 'old' &&
      (!isAmount || (isInteger(choice.field) && choice.term.kind === 'path')) &&
      (props.offers?.(choice) ?? true),
    others: [
      ...(isTypable && !isTyping ? [{ ...typed, onPick: () => onChange(NO_VALUE) }] : []),
      ...(props.others ?? []),
      ...(newConstant?.suits(field) ? [{ label: newConstant.label, onPick: () => setNaming(true) }] : []),
      ...(renderText
        ? [{ label: t.condition.formula, onPick: () => onChange({ kind: 'formula', text: '' }) }]
        : []),
    ],
    onPick(choice: TermChoice) {
      setPicked(true);
      onChange(choice.term);
    },
  };
  const instead =
    t.condition.instead[isAmount ? 'short' : field.to === USER ? 'me' : isDated(field) ? 'today' : 'field'];
  const hasButton = !props.isTypedOnly && !(isAmount && vocabulary.isFilter);
  const style = isAmount ? { flex: '0 1 8rem' } : undefined;

  if (isNaming && newConstant)
    return (
      <newConstant.Form
        field={field}
        value={term.kind === 'value' ? term.value : null}
        onDone={(name) => {
          setNaming(false);
          setPicked(true);
          if (name) onChange(pathTerm(name));
        }}
      />
    );
  if (isTyping)
    return (
      <div className={classes.operand} style={style}>
        <ValueInput {...props} value={term.value} />
        {hasButton && <TermPicker {...picker} button={instead} />}
      </div>
    );
  if (term.kind === 'formula' && shown === undefined)
    return (
      <div className={classes.operand} style={{ flexBasis: '100%' }}>
        {renderText?.({
          vocabulary,
          label,
          field,
          takesAny: props.takesAny,
          text: term.text,
          onChange: (text) => onChange({ kind: 'formula', text }),
        })}
        <TermPicker {...picker} button={t.condition.instead.short} />
      </div>
    );
  const chosen = shown === undefined && (term.kind === 'path' || term.kind === 'list') ? term : null;
  return (
    <>
      <TermPicker
        {...picker}
        autoFocus={wasPicked}
        className={classes.subject}
        shown={chosen ? labelOfTerm(vocabulary, chosen, t.condition.total) : shown}
      />
      {chosen?.kind === 'path' && (
        <ShiftInput vocabulary={vocabulary} label={label} term={chosen} onChange={onChange} />
      )}
    </>
  );
}

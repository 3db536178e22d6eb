import { Button, Checkbox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import { checkerScope, tryExpression, type ExpressionScope } from '../../../core/conditions/scope.ts';
import type { Vocabulary } from '../../../core/conditions/vocabulary.ts';
import type { Field } from '../../../core/definition/model.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { showFormula } from '../../../core/formulas/show.ts';
import type { Target } from '../../../core/formulas/translate.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { markPanelChanged } from '../panel/panel-store.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { FormulaBox, type FormulaBoxHandle } from './formula-box.tsx';
import { FieldPalette, FunctionList } from './formula-palette.tsx';
import { FormulaPreview } from './formula-preview.tsx';
import classes from './formulas.module.css';
import { readTyped, type Reading } from './read-typed.ts';
import type { Result } from './result-keys.ts';
import { notationOf } from './words.ts';

/** A formula that is being typed is faulty most of the time, so a fault waits for a pause. */
const FAULT_PAUSE_MS = 400;

export interface FormulaEditorProps {
  label: string;
  /** The expression as it stands in the file; empty for none. */
  value: string;
  /** Gets the gap while the formula has a fault. */
  onChange: (expression: string, result?: Result) => void;
  scope: ExpressionScope;
  vocabulary: Vocabulary;
  /** What the result goes into. Without it, anything will do. */
  target?: Target;
  /** The field whose formula it is. */
  own?: Field;
  /** What was typed before the editor was there. It then takes the focus. */
  typed?: string;
  /** Inside a sentence, the fields and the preview come only once the box has had the focus. */
  isCompact?: boolean;
  /** Turns what is being built into a look-up. */
  onLookUp?: () => void;
  /** Takes the place of the preview of the bare expression. */
  preview?: ReactNode;
}

interface Typing {
  text: string;
  emptyIsZero: boolean;
}

/** A formula in spreadsheet spelling, with the labels that people know. */
export function FormulaEditor(props: FormulaEditorProps): ReactNode {
  const { label, value, onChange, scope, vocabulary, target, own, onLookUp } = props;
  const draft = useDefinition();
  const words = b.formulas;
  const box = useRef<FormulaBoxHandle>(null);
  const [isOpen, setOpen] = useState(!props.isCompact);
  const base = { ...notationOf(draft.app.locale), vocabulary, limits: draft.limits };

  function read({ text, emptyIsZero }: Typing, prefersCode: boolean): Reading {
    const context = { ...base, emptyIsZero };
    return readTyped(text, { context, scope: checkerScope(draft, scope), target, own, prefersCode });
  }

  function open(): { written: string; typing: Typing; prefersCode: boolean; meaning: string; sent: string } {
    const isBlank = value === '' || value === GAP;
    const shown = isBlank ? { text: '', emptyIsZero: true } : showFormula(value, base, target);
    const typing = shown ?? { text: value, emptyIsZero: true };
    return {
      written: value,
      typing,
      prefersCode: !shown,
      meaning: read(typing, !shown).expression,
      sent: value,
    };
  }

  const [opened, setOpened] = useState(open);
  const [typing, setTyping] = useState({ ...opened.typing, text: props.typed ?? opened.typing.text });
  if (opened.sent.trim() !== value.trim()) {
    const fresh = open();
    setOpened(fresh);
    setTyping(fresh.typing);
  }

  /** For as long as it means what it did, a formula stays as it was written. */
  const toWrite = ({ expression }: Reading): string =>
    expression === opened.meaning && expression !== '' && expression !== GAP ? opened.written : expression;

  function change(changed: Partial<Typing>): void {
    const next = { ...typing, ...changed };
    const prefersCode = opened.prefersCode && next.text.trim() !== '';
    const reading = read(next, prefersCode);
    setTyping(next);
    setOpened({ ...opened, prefersCode, sent: toWrite(reading) });
    markPanelChanged();
    onChange(toWrite(reading), reading.result);
  }

  const reading = read(typing, opened.prefersCode);
  const { expression, fault, isCode } = reading;
  // The same text means something else once the target is in per cent, or has other values.
  const follow = useEffectEvent(
    () => (typing.text !== opened.typing.text || !fault) && toWrite(reading) !== value && change({}),
  );
  // eslint-disable-next-line react-hooks/set-state-in-effect -- The form's keys follow the reading, and only an effect may change them.
  useEffect(() => void follow(), [expression]);
  useSaveBlocker(fault && expression === value ? fault.message : null);

  const [settled] = useDebouncedValue(typing.text, FAULT_PAUSE_MS);
  const context = { ...base, emptyIsZero: typing.emptyIsZero };
  const fix = fault?.cause?.details.fix;
  const isLookUp = fault?.cause?.code === 'lookUp';
  const emptiesMatter =
    !fault &&
    read({ ...typing, emptyIsZero: !typing.emptyIsZero }, opened.prefersCode).expression !== expression;
  const { entity } = scope;
  const isOfRecord = (): boolean =>
    !(tryExpression(expression, checkerScope(draft, { entity, names: ['me'] })) instanceof ExpressionError);
  const palette = { context, without: own?.name, onInsert: (text: string) => box.current!.replace(text) };
  return (
    <div className={classes.editor}>
      <FormulaBox
        ref={box}
        label={label}
        text={typing.text}
        context={isCode ? null : context}
        autoFocus={props.typed !== undefined}
        onChange={(text) => change({ text })}
        onFocus={() => setOpen(true)}
        fault={
          fault &&
          settled === typing.text && (
            <div className={classes.fault}>
              <p>{fault.message}</p>
              {fix && (
                <Button
                  variant="default"
                  size="compact-sm"
                  onClick={() => box.current!.replace(fix.text, fix)}
                >
                  {words.fix}
                </Button>
              )}
              {isLookUp && onLookUp && (
                <Button variant="default" size="compact-sm" onClick={onLookUp}>
                  {words.lookUp.add}
                </Button>
              )}
            </div>
          )
        }
      />
      {isOpen && (isCode ? <p className={classes.note}>{words.asWritten}</p> : <FieldPalette {...palette} />)}
      {emptiesMatter && (isOpen || !typing.emptyIsZero) && (
        <Checkbox
          label={words.emptyIsZero}
          description={words.emptyIsZeroHint}
          checked={typing.emptyIsZero}
          onChange={({ target: { checked } }) => change({ emptyIsZero: checked })}
        />
      )}
      {props.preview ??
        (isOpen && entity && (
          <FormulaPreview
            entity={entity}
            request={isOfRecord() ? { source: draft.app.source, values: [expression] } : null}
          />
        ))}
      {isOpen && !isCode && <FunctionList {...palette} />}
    </div>
  );
}

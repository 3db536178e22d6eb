import { Textarea } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import { firstChoices, labelOfTerm, type TermChoice } from '../../../core/conditions/choices.ts';
import {
  addPlaceholder,
  showMessage,
  writeMessage,
  type PlaceholderLabels,
} from '../../../core/conditions/message.ts';
import { printTerm } from '../../../core/conditions/print.ts';
import { readValueTerm } from '../../../core/conditions/read.ts';
import { checkerScope, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { isListField, isRecordList, plainField } from '../../../core/conditions/vocabulary.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Scope } from '../../../core/expression/scope.ts';
import { checkTemplate } from '../../../core/expression/template.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { SentenceContext } from '../../conditions/context.ts';
import { TermPicker } from '../../conditions/term-picker.tsx';
import { simplified } from '../../fields/options.ts';
import { t } from '../../messages/catalogue.ts';
import type { GroupLabels } from '../controls/group.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { markPanelChanged } from '../panel/panel-store.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { sentenceSettings, useParts, useVocabulary } from './use-scope.tsx';

export interface MessageEditorProps extends GroupLabels {
  /** The message as it stands in the file. */
  value: string;
  onChange: (text: string) => void;
  scope: ExpressionScope;
  placeholder?: string;
  /** For a shared message that nothing uses yet, so that it is not known what it may name. */
  isUnchecked?: boolean;
  'data-autofocus'?: boolean;
}

export function fitsScope(text: string, scope: Scope): boolean {
  try {
    checkTemplate(text, scope);
    return true;
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}

/** Gives the function that shows a message with labels in its braces. */
export function useShownMessage(
  scope: ExpressionScope,
): (text: string, labels?: PlaceholderLabels) => string {
  const draft = useDefinition();
  const vocabulary = useVocabulary(scope);
  function labelOf(expression: string): string | null {
    const term = readValueTerm(vocabulary, expression, plainField('text'), draft.limits);
    const isPlain = (term.kind === 'path' && !term.shift) || (term.kind === 'list' && !term.only);
    return isPlain ? labelOfTerm(vocabulary, term, t.condition.total) : null;
  }
  return (text, labels = new Map()) => showMessage(text, labels, labelOf);
}

/** A message into which values are inserted by their labels. */
export function MessageEditor(props: MessageEditorProps): ReactNode {
  const { label, description, name, value, onChange, scope, placeholder } = props;
  const draft = useDefinition();
  const vocabulary = useVocabulary(scope);
  const [labels] = useState<PlaceholderLabels>(() => new Map());
  const input = useRef<HTMLTextAreaElement>(null);

  const show = useShownMessage(scope);
  const [shown, hold] = useParts(value, () => show(value, labels));

  function change(typed: string): void {
    const named = (text: string): string | undefined =>
      firstChoices(vocabulary).find((choice) => simplified(choice.label) === simplified(text))?.name;
    const text = writeMessage(typed, labels, named);
    hold(text, typed);
    markPanelChanged();
    onChange(text);
  }

  function insert(choice: TermChoice): void {
    const box = input.current!;
    const placed = addPlaceholder(labels, printTerm(vocabulary, choice.term, choice.field), choice.label);
    box.setRangeText(`{${placed}}`, box.selectionStart, box.selectionEnd, 'end');
    change(box.value);
    setTimeout(() => box.focus());
  }

  const fault =
    props.isUnchecked || fitsScope(value, checkerScope(draft, scope)) ? null : b.conditions.message.faulty;
  useSaveBlocker(fault && b.conditions.faulty({ label }));
  return (
    <div data-key={name}>
      <Textarea
        ref={input}
        autosize
        minRows={2}
        data-autofocus={props['data-autofocus']}
        label={label}
        description={description}
        placeholder={placeholder && show(placeholder)}
        error={fault}
        value={shown}
        onChange={({ currentTarget }) => change(currentTarget.value)}
      />
      <SentenceContext value={sentenceSettings(scope)}>
        <TermPicker
          vocabulary={vocabulary}
          label={label}
          button={b.conditions.message.insert}
          offers={({ name: path, field }) =>
            path !== 'old' && !isFile(field) && (!isRecordList(field) || isListField(field))
          }
          onPick={insert}
        />
      </SentenceContext>
    </div>
  );
}

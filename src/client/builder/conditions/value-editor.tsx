import type { ReactNode } from 'react';
import type { TermChoice } from '../../../core/conditions/choices.ts';
import { isUnfinished, NO_VALUE, type Term } from '../../../core/conditions/model.ts';
import { printValueTerm } from '../../../core/conditions/print.ts';
import { readValueTerm } from '../../../core/conditions/read.ts';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { fieldOfTerm, isRecordList } from '../../../core/conditions/vocabulary.ts';
import { PUBLIC, USER } from '../../../core/definition/names.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isEmpty, isLink, valueKindOf } from '../../../core/fields/field-types.ts';
import classes from '../../conditions/conditions.module.css';
import { SentenceContext } from '../../conditions/context.ts';
import { OnlyWhere } from '../../conditions/sentences.tsx';
import { TermInput } from '../../conditions/term-input.tsx';
import { Group, type GroupLabels } from '../controls/group.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { markPanelChanged } from '../panel/panel-store.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { sentenceSettings, useFault, useParts, useVocabulary } from './use-scope.tsx';

export interface ValueEditorProps extends GroupLabels {
  /** The expression as it stands in the file; empty where nothing is chosen. */
  value: string;
  onChange: (text: string) => void;
  scope: ExpressionScope;
  /** What is expected. For records or people, see `recordsOf`. */
  field: FieldSpec;
  required?: boolean;
  /** Whether a value of any type will do. `field` is then only for one that is typed. */
  takesAny?: boolean;
}

const EMPTY = 'null';

/** An expression that gives a value: one that is typed, a field, "me", "today", some records, or a formula. */
export function ValueEditor(props: ValueEditorProps): ReactNode {
  const { label, value, onChange, scope, field, required } = props;
  const { app, limits } = useDefinition();
  const vocabulary = useVocabulary(scope);
  const wantsRecords = isRecordList(field);
  // Of records, one is picked at a time, and most often none is: they are named by a field.
  const typed = { ...field, label, required: true, multiple: field.multiple && !isLink(field) };
  const [term, hold] = useParts<Term | null>(value, () =>
    value === '' ? (wantsRecords ? null : NO_VALUE) : readValueTerm(vocabulary, value, typed, limits),
  );

  function change(next: Term): void {
    const isNothing = next.kind === 'value' && isEmpty(next.value) && !next.isFaulty;
    const text = isNothing ? '' : printValueTerm(vocabulary, next, typed);
    hold(text, next);
    markPanelChanged();
    onChange(text);
  }

  const isOpen = isUnfinished(value) || (required === true && value === '');
  const fault = useFault(isOpen ? '' : value, scope);
  useSaveBlocker(isOpen ? b.conditions.needsValue({ label }) : fault && b.conditions.faulty({ label }));

  const isEmptied = term?.kind === 'formula' && term.text === EMPTY;
  const isList = term?.kind === 'path' && isRecordList(fieldOfTerm(vocabulary, term) ?? typed);
  const list = isList
    ? ({ kind: 'list', operation: 'filter', path: term.path } as const)
    : term?.kind === 'list' && term;
  // A moment does not fit into a date, and one choice is no list of them.
  const offers = ({ field: given }: TermChoice): boolean =>
    !(valueKindOf(field) === 'date' && valueKindOf(given) === 'datetime') &&
    (wantsRecords || props.takesAny || Boolean(given.multiple) === Boolean(field.multiple));
  const emptying = {
    label: b.conditions.empty,
    isFirst: true,
    onPick: () => change({ kind: 'formula', text: EMPTY }),
  };
  const people = vocabulary.roots.find((root) => root.section === 'tables' && root.field.to === USER);
  const roles =
    wantsRecords && field.to === USER && people
      ? [...app.roles.values()].filter(({ name }) => name !== PUBLIC)
      : [];
  const holders = roles.map((role) => ({
    label: b.conditions.withRole({ role: role.label }),
    isFirst: true,
    onPick: () =>
      change(
        readValueTerm(vocabulary, `${people!.name}.filter(u, '${role.name}' in u.roles)`, typed, limits),
      ),
  }));
  return (
    <Group {...props} fault={fault}>
      <SentenceContext value={sentenceSettings(scope)}>
        <div className={classes.sentence}>
          <TermInput
            vocabulary={vocabulary}
            label={label}
            field={typed}
            takesLists={wantsRecords}
            takesAny={props.takesAny}
            term={term ?? NO_VALUE}
            shown={isEmptied ? b.conditions.empty : term ? undefined : ''}
            offers={offers}
            others={wantsRecords || field.required ? holders : [emptying]}
            onChange={change}
          />
          {list && (
            <OnlyWhere
              vocabulary={vocabulary}
              position=""
              term={list}
              onChange={(limit) => change(limit(list))}
            />
          )}
        </div>
      </SentenceContext>
    </Group>
  );
}

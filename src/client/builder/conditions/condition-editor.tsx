import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { isUnfinished, type Group as Clauses } from '../../../core/conditions/model.ts';
import { printClause } from '../../../core/conditions/print.ts';
import { readCondition } from '../../../core/conditions/read.ts';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { BOOLEAN } from '../../../core/expression/types.ts';
import { SentenceContext } from '../../conditions/context.ts';
import { GroupInput } from '../../conditions/sentences.tsx';
import { Group, type GroupLabels } from '../controls/group.tsx';
import layout from '../controls/layout.module.css';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { markPanelChanged } from '../panel/panel-store.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { ConditionCount } from './condition-count.tsx';
import { sentenceSettings, useFault, useParts, useVocabulary } from './use-scope.tsx';

export interface ConditionEditorProps extends GroupLabels {
  /** The expression as it stands in the file; empty for none. `GAP` starts with a blank row. */
  value: string;
  onChange: (text: string) => void;
  scope: ExpressionScope;
  /** What it means to have no condition, such as "All records". */
  empty?: string;
  count?: { kind: 'matches' | 'sees'; role?: string };
}

export function ConditionEditor(props: ConditionEditorProps): ReactNode {
  const { label, value, scope, empty } = props;
  const { limits } = useDefinition();
  const vocabulary = useVocabulary(scope);
  const [group, hold] = useParts(value, () => readCondition(vocabulary, value, limits));
  const latest = useRef({ group, onChange: props.onChange });
  useLayoutEffect(() => void (latest.current = { group, onChange: props.onChange }));

  function change(changed: (held: Clauses) => Clauses): void {
    const next = changed(latest.current.group);
    const text = printClause(vocabulary, next);
    latest.current.group = next;
    hold(text, next);
    markPanelChanged();
    latest.current.onChange(text);
  }

  const isOpen = isUnfinished(value);
  const fault = useFault(isOpen ? '' : value, scope, BOOLEAN);
  useSaveBlocker(isOpen ? b.conditions.unfinished({ label }) : fault && b.conditions.faulty({ label }));
  return (
    <Group {...props} fault={fault}>
      {group.clauses.length === 0 && empty && <p className={layout.hint}>{empty}</p>}
      <SentenceContext value={sentenceSettings(scope)}>
        <GroupInput vocabulary={vocabulary} position="" group={group} onChange={change} />
      </SentenceContext>
      {props.count && scope.entity && (
        <ConditionCount {...props.count} entity={scope.entity} where={isOpen || fault ? null : value} />
      )}
    </Group>
  );
}

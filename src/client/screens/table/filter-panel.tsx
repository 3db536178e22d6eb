import { Button, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useRef, type ReactNode } from 'react';
import { withSubject } from '../../../core/conditions/changes.ts';
import { allOf, BLANK_TEST, pathTerm, type Group, type Test } from '../../../core/conditions/model.ts';
import { memberAt } from '../../../core/conditions/vocabulary.ts';
import { allConditions, type Condition } from '../../../core/protocol/table-view.ts';
import { SentenceContext, type SentenceSettings } from '../../conditions/context.ts';
import { GroupInput } from '../../conditions/sentences.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import { filterVocabulary, sentencesOf, viewFilterOf } from './conditions.ts';
import type { TableState } from './use-table.ts';

export function FilterPanel({ table }: { table: TableState }): ReactNode {
  const vocabulary = filterVocabulary(useApp(), table.entity);
  const used = allConditions(table.view.conditions).map(({ path }) => path);
  const changedBefore = useRef(false);

  // A press outside takes the panel away before the focus can leave, and with it a name that is being typed.
  const panel = useRef<HTMLDivElement>(null);
  const isLeft = useRef(false);
  useWindowEvent(
    'pointerdown',
    ({ target }) => {
      isLeft.current = !panel.current?.contains(target as Node);
      if (isLeft.current) panel.current?.querySelector<HTMLElement>(':focus')?.blur();
    },
    true,
  );

  // All that is done in one opening of the panel is one step for Back.
  function change(changed: (group: Group) => Group): void {
    table.change((view) => viewFilterOf(changed(sentencesOf(vocabulary, view))), {
      replace: changedBefore.current,
    });
    changedBefore.current = true;
  }

  function newTest(): Test {
    const column = table.available.find(({ path }) => !used.includes(path)) ?? table.available[0]!;
    return withSubject(vocabulary, BLANK_TEST, pathTerm(column.path));
  }

  const settings: SentenceSettings = {
    words: t.filter,
    inPanel: true,
    newTest,
    describeText: ({ text }) =>
      t.filter.unusable({ label: memberAt(vocabulary, (JSON.parse(text) as Condition).path)?.label }),
    onFault: (fault) => isLeft.current && toastFailure(new Error(fault)),
  };
  return (
    <Stack ref={panel} gap="xs" mb={-4}>
      {used.length === 0 && (
        <Text size="sm" c="dimmed">
          {t.filter.none}
        </Text>
      )}
      <SentenceContext value={settings}>
        <GroupInput
          vocabulary={vocabulary}
          position=""
          group={sentencesOf(vocabulary, table.view)}
          onChange={change}
        >
          {used.length > 0 && (
            <Button variant="subtle" data-end onClick={() => change(() => allOf())}>
              {t.filter.clear}
            </Button>
          )}
        </GroupInput>
      </SentenceContext>
    </Stack>
  );
}

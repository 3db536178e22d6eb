import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ProposalProblem } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { Notice, Refused } from '../ui/notice.tsx';
import { correctionOf } from './draft.ts';
import type { Start } from './use-start.ts';

function Remedy({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <Anchor component="button" size="sm" fw={500} onClick={onClick}>
      {label}
    </Anchor>
  );
}

/** Why the files could not be read, or the app not be created. */
export function StartFailures({ start: { error, retry, create } }: { start: Start }): ReactNode {
  return (
    <>
      {error && (
        <Notice tone="danger" action={<Remedy label={t.common.retry} onClick={retry} />}>
          {error.message}
        </Notice>
      )}
      <Refused title={t.start.notCreated} messages={create.error?.message.split('\n') ?? []} />
    </>
  );
}

export function ProblemNotice({ start, problem }: { start: Start; problem: ProposalProblem }): ReactNode {
  const { table, column, message } = problem;
  const undo = table !== null && column !== null && (
    <Remedy
      label={t.start.undo}
      onClick={() => {
        const { columns } = correctionOf(start.draft, table);
        start.correct(table, { columns: { ...columns, [column]: { label: columns?.[column]?.label } } });
      }}
    />
  );
  return (
    <Notice tone="danger" action={undo}>
      {message}
    </Notice>
  );
}

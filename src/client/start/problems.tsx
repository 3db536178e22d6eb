import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { correctionId } from '../../core/proposed-keys.ts';
import type { Proposal, ProposalProblem } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { DateQuestion } from '../transfer/questions.tsx';
import { Notice, Refused } from '../ui/notice.tsx';
import { correctionOf, type Correcting, type SetupDraft } from './draft.ts';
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

function ProblemNotice({
  start,
  proposal,
  problem,
}: {
  start: Correcting;
  proposal: Proposal;
  problem: ProposalProblem;
}): ReactNode {
  const { table, column, message } = problem;
  const undo = table !== null && column !== null && (
    <Remedy
      label={t.start.undo}
      onClick={() => {
        const { columns } = correctionOf(start.draft, table);
        const id = correctionId(proposal.tables[table]!.columns[column]!);
        start.correct(table, { columns: { ...columns, [id]: { label: columns?.[id]?.label } } });
      }}
    />
  );
  return (
    <Notice tone="danger" action={undo}>
      {message}
    </Notice>
  );
}

interface ProposalProblemsProps {
  start: Correcting & { change: (change: Partial<SetupDraft>) => void; show: (table: number) => void };
  proposal: Proposal;
  /** The table on show, whose cells without a match are listed with it. */
  current: number | undefined;
}

/** What has to be settled before the tables can be made. */
export function ProposalProblems({ start, proposal, current }: ProposalProblemsProps): ReactNode {
  const { problems, tables } = proposal;
  return (
    <>
      <DateQuestion
        problems={problems}
        answer={start.draft.dates}
        onAnswer={(dates) => start.change({ dates })}
      />
      {problems.map((problem) => {
        const { code, table, message } = problem;
        if (code === 'DATE_ORDER' || (code === 'UNMATCHED' && table === current)) return null;
        if (code !== 'UNMATCHED') return <ProblemNotice key={message} {...{ start, proposal, problem }} />;
        const show = <Remedy label={tables[table!]!.plural} onClick={() => start.show(table!)} />;
        return (
          <Notice key={message} tone="warning" action={show}>
            {message}
          </Notice>
        );
      })}
    </>
  );
}

/** What stands in the way of making the tables, or else what will be made. */
export function verdictOf({ tables, problems }: Proposal): string {
  const codes = new Set(problems.map(({ code }) => code));
  const onlyAsks = problems.every(({ code }) => code === 'DATE_ORDER' || code === 'UNMATCHED');
  if (!onlyAsks) return t.start.mendFirst;
  if (codes.size > 0) return codes.has('DATE_ORDER') ? t.start.answerFirst : t.start.matchFirst;
  const included = tables.filter(({ include }) => include);
  const links = included.flatMap(({ columns }) => columns).filter(({ include, link }) => include && link);
  const rows = included.reduce((sum, table) => sum + table.rows, 0);
  return t.start.summary({ tables: included.length, links: links.length, rows });
}

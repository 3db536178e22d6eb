import { Button } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { CircleAlert, Files, Split, Table2 } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { shownTables } from '../../core/proposed-keys.ts';
import type { Proposal } from '../../core/protocol/proposal.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import sidebar from '../shell/sidebar.module.css';
import { Notices } from '../transfer/findings.tsx';
import { ReadingPanel } from '../transfer/reading-options.tsx';
import shared from '../transfer/transfer.module.css';
import { Heading } from '../ui/page.tsx';
import { shownTable } from './draft.ts';
import { LinkMap } from './link-map.tsx';
import { NameInput } from './name-input.tsx';
import { Logo } from './setup-layout.tsx';
import { ProposalProblems, StartFailures, verdictOf } from './problems.tsx';
import classes from './proposal.module.css';
import { RegionSettings } from '../fields/region-settings.tsx';
import { TableEditor } from './table-editor.tsx';
import type { Start } from './use-start.ts';

interface ProposalProps {
  start: Start;
  proposal: Proposal;
}

/** The app that the spreadsheets would make, laid out as that app will be. */
export function ProposalPage({ start, proposal }: ProposalProps): ReactNode {
  useDocumentTitle(t.start.proposal);
  const { draft, change } = start;
  const table = shownTable(proposal, start.shown ?? 0) ?? proposal.tables[0];
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => void scroller.current?.scrollTo(0, 0), [table?.id]);
  return (
    <div className={classes.page}>
      <Sidebar start={start} proposal={proposal} current={table?.id} />
      <main className={classes.main}>
        <div ref={scroller} className={classes.scroller}>
          <div className={classes.column}>
            <div className={classes.head}>
              <div>
                <Heading>{t.start.proposal}</Heading>
                <p>{t.start.proposalHint}</p>
              </div>
              <ReadingPanel value={draft} onChange={change} />
            </div>
            <StartFailures start={start} />
            <ProposalProblems start={start} proposal={proposal} current={table?.id} />
            <div className={classes.region}>
              <RegionSettings
                locale={start.draft.locale ?? proposal.locale}
                timezone={start.draft.timezone ?? proposal.timezone}
                onChange={start.change}
              />
            </div>
            <Notices notices={proposal.notices} />
            <LinkMap tables={proposal.tables} current={table?.id} onChoose={start.show} />
            {table && <TableEditor key={table.id} start={start} proposal={proposal} table={table} />}
          </div>
        </div>
        <Footer start={start} proposal={proposal} />
      </main>
    </div>
  );
}

const reveal = (entry: HTMLElement | null): void => void entry?.scrollIntoView({ block: 'nearest' });

function Sidebar({ start, proposal, current }: ProposalProps & { current?: number }): ReactNode {
  return (
    <header className={classes.side}>
      <div className={classes.name}>
        <Logo size={28} />
        <NameInput
          aria-label={t.start.appName}
          value={start.draft.name ?? proposal.name}
          onRename={(name) => start.change({ name })}
        />
      </div>
      <nav aria-label={t.start.tables}>
        {shownTables(proposal).map(({ id, plural, rows, include }) => (
          <button
            key={id}
            type="button"
            className={sidebar.entry}
            ref={id === current ? reveal : undefined}
            aria-current={id === current || undefined}
            onClick={() => start.show(id)}
          >
            <Table2 size={15} />
            <span>{plural}</span>
            {proposal.problems.some(({ table }) => table === id) && (
              <CircleAlert size={14} role="img" aria-label={t.start.needsAttention} color="var(--warning)" />
            )}
            {proposal.splits.some(
              ({ table, parts }) => table === id && !parts.some(({ accepted }) => accepted),
            ) && <Split size={14} role="img" aria-label={t.start.split.offered} color="var(--accent-text)" />}
            <small>{include ? rows.toLocaleString(LANGUAGE) : t.start.leftOut}</small>
          </button>
        ))}
        <button
          type="button"
          className={`${sidebar.entry} ${classes.files}`}
          onClick={() => start.show(null)}
        >
          <Files size={15} />
          <span>{t.start.addFiles}</span>
        </button>
      </nav>
    </header>
  );
}

function Footer({ start, proposal }: ProposalProps): ReactNode {
  return (
    <div className={shared.footer}>
      <span role="status">{verdictOf(proposal)}</span>
      <Button disabled={proposal.problems.length > 0} onClick={() => start.create.mutate(null)}>
        {t.start.create}
      </Button>
    </div>
  );
}

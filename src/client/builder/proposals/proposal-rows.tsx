import type { ReactNode } from 'react';
import { Button } from '@mantine/core';
import { planMessages } from '../../../core/messages/topics.ts';
import type { ChangeProposal } from '../../../core/protocol/proposals.ts';
import inbox from '../../screens/inbox/inbox.module.css';
import row from '../../screens/record-row.module.css';
import { Age } from '../../ui/age.tsx';
import { openPanel } from '../panel/panel-store.ts';
import { ProposalPanel } from './proposal-panel.tsx';

/** The inbox's group of proposed changes. */
export function ProposalRows({ proposals, now }: { proposals: ChangeProposal[]; now: number }): ReactNode {
  const words = planMessages().proposals;
  return (
    <>
      <li className={inbox.group}>
        <h2>{words.title}</h2>
        {proposals.length}
      </li>
      {proposals.map(({ id, summary, author, proposed_at }) => (
        <li key={id} className={row.row}>
          <div className={row.text}>
            <p id={`proposal-${id}`} className={row.title}>
              {summary}
            </p>
            <p className={row.facts}>{words.by({ author })}</p>
          </div>
          <small>
            <Age at={proposed_at} now={now} />
          </small>
          <Button
            variant="default"
            aria-describedby={`proposal-${id}`}
            onClick={() => openPanel(<ProposalPanel id={id} />)}
          >
            {words.review}
          </Button>
        </li>
      ))}
    </>
  );
}

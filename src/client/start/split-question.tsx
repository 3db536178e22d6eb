import { Button, Checkbox, Group } from '@mantine/core';
import { CircleCheck, Split } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { Proposal, ProposedTable } from '../../core/protocol/proposal.ts';
import type { ProposedPart } from '../../core/protocol/split.ts';
import { t } from '../messages/catalogue.ts';
import shared from '../transfer/transfer.module.css';
import { Disagreements } from './disagreements.tsx';
import { correctionOf, type Correcting } from './draft.ts';
import classes from './split.module.css';

interface SplitQuestionProps {
  start: Correcting;
  proposal: Proposal;
  /** The sheet, or one of its parts. */
  table: ProposedTable;
}

/** Offers the tables that a sheet with repeated details could become. Each can be accepted or declined. */
export function SplitQuestion({ start, proposal, table }: SplitQuestionProps): ReactNode {
  const id = useId();
  const split = proposal.splits.find((one) => one.table === (table.split_from ?? table.id));
  if (!split) return null;
  const words = t.start.split;
  const { parts } = split;
  const isAccepted = (part: ProposedPart): boolean =>
    correctionOf(start.draft, part.table!).include ?? part.accepted;
  const answer = (include: boolean, answered = parts): void =>
    answered.forEach((part) => start.correct(part.table!, { include }));
  const depthOf = ({ within }: ProposedPart): number => (within === null ? 0 : 1 + depthOf(parts[within]!));
  const accepted = parts.filter(isAccepted).length;
  const title = accepted > 0 ? words.accepted({ count: accepted + 1 }) : words.title;
  return (
    <div className={shared.question} role="group" aria-label={words.title}>
      {accepted > 0 ? <CircleCheck size={16} /> : <Split size={16} />}
      <div>
        <strong>{title}</strong>
        <p className={classes.hint}>{words.hint}</p>
        <Group gap="xs" mt="xs">
          <Button variant={accepted === parts.length ? 'default' : undefined} onClick={() => answer(true)}>
            {words.acceptAll({ count: parts.length + 1 })}
          </Button>
          <Button variant="default" onClick={() => answer(false)}>
            {words.declineAll}
          </Button>
        </Group>
        <ul className={classes.parts}>
          {parts.map((part) => (
            <li key={part.table} style={{ marginInlineStart: `${depthOf(part) * 1.25}rem` }}>
              <Checkbox
                label={words.part({ table: part.plural, count: part.records })}
                aria-describedby={`${id}${part.table}`}
                checked={isAccepted(part)}
                onChange={() => answer(!isAccepted(part), [part])}
              />
              <div>
                <p id={`${id}${part.table}`}>{part.evidence.join(' ')}</p>
                <Disagreements
                  part={part}
                  picks={isAccepted(part) ? (correctionOf(start.draft, part.table!).picks ?? []) : null}
                  onPick={(picks) => start.correct(part.table!, { picks })}
                />
              </div>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

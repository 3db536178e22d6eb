import type { ReactNode } from 'react';
import { partOf, type RemovedUse } from '../../../core/editing/removal.ts';
import { Section } from '../../ui/page.tsx';
import classes from '../builder.module.css';
import { describePart } from '../describe-part.ts';
import { b } from '../messages.ts';

function PartList({ label, uses }: { label: string; uses: RemovedUse[] }): ReactNode {
  const parts = new Set(uses.map(({ document, path }) => describePart(document, partOf(path))));
  if (parts.size === 0) return null;
  return (
    <Section label={label}>
      <ul className={classes.card}>
        {[...parts].map((part) => (
          <li key={part}>{part}</li>
        ))}
      </ul>
    </Section>
  );
}

/** What uses the part that is being removed. */
export function RemovedUses({ uses }: { uses: RemovedUse[] }): ReactNode {
  const isWhole = ({ path }: RemovedUse): boolean => partOf(path).length === path.length;
  const inOrder = uses.toReversed();
  return (
    <>
      <PartList label={b.uses.removed} uses={inOrder.filter(isWhole)} />
      <PartList label={b.uses.changed} uses={inOrder.filter((use) => !isWhole(use))} />
    </>
  );
}

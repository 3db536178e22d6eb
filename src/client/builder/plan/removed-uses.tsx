import type { ReactNode } from 'react';
import { partOf, type RemovedUse } from '../../../core/editing/removal.ts';
import { Section } from '../../ui/page.tsx';
import classes from '../builder.module.css';
import { describePart } from '../describe-part.ts';
import { b } from '../messages.ts';

const describeAll = (uses: RemovedUse[]): Set<string> =>
  new Set(uses.toReversed().map(({ document, path }) => describePart(document, partOf(path))));

function PartList({ label, parts }: { label: string; parts: Set<string> }): ReactNode {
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
  const isWhole = ({ path, isChanged }: RemovedUse): boolean =>
    !isChanged && partOf(path).length === path.length;
  const removed = describeAll(uses.filter(isWhole));
  // A part may lose a key in one round, and go in the next.
  const changed = new Set([...describeAll(uses)].filter((part) => !removed.has(part)));
  return (
    <>
      <PartList label={b.uses.removed} parts={removed} />
      <PartList label={b.uses.changed} parts={changed} />
    </>
  );
}

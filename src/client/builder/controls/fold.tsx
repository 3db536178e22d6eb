import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { b } from '../messages.ts';
import classes from './controls.module.css';

interface FoldProps {
  label?: string;
  /** Whether it starts open. */
  open?: boolean;
  children: ReactNode;
}

/** Holds what few people need, such as code names, under "Advanced" or another heading. */
export function Fold({ label = b.advanced, open = false, children }: FoldProps): ReactNode {
  const [startsOpen] = useState(open);
  return (
    <details className={classes.fold} open={startsOpen}>
      <summary>
        <ChevronRight size={14} />
        {label}
      </summary>
      <div>{children}</div>
    </details>
  );
}

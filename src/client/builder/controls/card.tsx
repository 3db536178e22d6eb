import { UnstyledButton } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './layout.module.css';

interface CardProps {
  label: string;
  /** Stands after the label. */
  summary?: ReactNode;
  buttons: ReactNode;
  /** With this, the card opens and closes. */
  startsOpen?: boolean;
  /** Whether its controls are in the page before it is first opened. */
  isEager?: boolean;
  children: ReactNode;
}

/** One item of a list, with its buttons in its head. */
export function Card({ label, summary, buttons, startsOpen, isEager, children }: CardProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen ?? true);
  // Once shown, the controls stay in the page, so that an unfinished one still stops the save.
  const [wasOpen, setWasOpen] = useState(isOpen || isEager);
  return (
    <div role="group" aria-label={label} className={classes.card}>
      <div className={classes.head}>
        {startsOpen === undefined ? (
          <b>{label}</b>
        ) : (
          <UnstyledButton
            data-repeatable
            aria-expanded={isOpen}
            onClick={() => (setOpen(!isOpen), setWasOpen(true))}
          >
            <ChevronRight size={14} />
            <b>{label}</b> {summary}
          </UnstyledButton>
        )}
        {buttons}
      </div>
      <div className={classes.body} hidden={!isOpen}>
        {wasOpen && children}
      </div>
    </div>
  );
}

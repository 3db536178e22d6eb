import { Button, UnstyledButton } from '@mantine/core';
import { ChevronRight, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Section } from '../../ui/page.tsx';
import classes from './controls.module.css';

interface PartListProps {
  label: string;
  help?: string;
  addLabel: string;
  onAdd: () => void;
  /** What is said where there are no rows. */
  empty?: string;
  /** One `PartRow` for each part. */
  children: ReactNode[];
}

/** The parts of one kind, such as a table's rules, under a heading with a button that adds one. */
export function PartList({ label, help, addLabel, onAdd, empty, children }: PartListProps): ReactNode {
  const add = (
    <Button variant="subtle" leftSection={<Plus size={14} />} onClick={onAdd}>
      {addLabel}
    </Button>
  );
  return (
    <Section label={label} help={help} actions={add}>
      {children.length > 0 ? (
        <ul className={classes.parts}>{children}</ul>
      ) : (
        empty && <p className={classes.empty}>{empty}</p>
      )}
    </Section>
  );
}

interface PartRowProps {
  title: ReactNode;
  detail?: ReactNode;
  onOpen: () => void;
  /** Further buttons at the row's end. */
  children?: ReactNode;
}

export function PartRow({ title, detail, onOpen, children }: PartRowProps): ReactNode {
  return (
    <li>
      <UnstyledButton onClick={onOpen}>
        <b>{title}</b> <span>{detail}</span>
        <ChevronRight size={14} />
      </UnstyledButton>
      {children}
    </li>
  );
}

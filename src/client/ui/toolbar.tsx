import { Button, Popover } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import type { LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './toolbar.module.css';

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.toolbar}>{children}</div>;
}

export function ToolbarEnd({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.end}>{children}</div>;
}

interface ToolbarPanelProps {
  icon: LucideIcon;
  label: string;
  /** How many of the person's own choices are in force. */
  active: number;
  width: number;
  /** For a button at the end of its bar. */
  alignEnd?: boolean;
  children: ReactNode;
}

/** A toolbar button with its panel. The panel's content starts afresh each time that it opens. */
export function ToolbarPanel({
  icon: Icon,
  label,
  active,
  width,
  alignEnd,
  children,
}: ToolbarPanelProps): ReactNode {
  const [opened, setOpened] = useState(false);
  // Removing a row of the panel takes the focus with it, and Escape must still close.
  useHotkeys([['Escape', () => setOpened(false), { preventDefault: false }]]);
  return (
    <Popover
      opened={opened}
      onChange={setOpened}
      position={alignEnd ? 'bottom-end' : 'bottom-start'}
      trapFocus
      returnFocus
      offset={6}
    >
      <Popover.Target>
        <Button
          variant="subtle"
          className={classes.button}
          data-active={active > 0 || undefined}
          leftSection={<Icon size={15} />}
          onClick={() => setOpened(!opened)}
        >
          <span className={classes.label}>{label}</span>
          {active > 0 && <span className={classes.number}>{active}</span>}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="sm" w={`min(${width}px, 100vw - 1rem)`}>
        {children}
      </Popover.Dropdown>
    </Popover>
  );
}

import { ActionIcon, Menu } from '@mantine/core';
import { ArrowDown, ArrowUp, Ellipsis, PencilRuler } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { editPart, ScreenEditor } from '../builder/editors.tsx';
import type { MenuMove } from '../builder/screens/reorder.tsx';
import { usePreload } from '../builder/screens/triggers.tsx';
import { t } from '../messages/catalogue.ts';
import { toastFailure } from '../ui/toasts.tsx';
import { moved, useDragOrder } from '../ui/use-drag-order.ts';
import { MenuSections, type MenuEntry } from './menu-sections.tsx';
import classes from './sidebar.module.css';

interface ArrangedEntriesProps {
  list: MenuMove['list'];
  entries: MenuEntry[];
  onLeave: () => void;
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The sidebar's entries for an admin, who can drag them, move them with Alt and an arrow, and edit them. */
export function ArrangedEntries({ list, entries, onLeave }: ArrangedEntriesProps): ReactNode {
  const words = t.build.menu;
  // A move shows at once, and the app's own order takes over when the last one has been answered.
  const [pending, setPending] = useState<string[] | null>(null);
  const unanswered = useRef(0);
  const shown = pending
    ? entries.toSorted((a, b) => pending.indexOf(a.name) - pending.indexOf(b.name))
    : entries;

  function move(from: number, to: number): void {
    const [entry, other] = [shown[from]!, shown[to]];
    if (!other) return;
    // A move into another section has its plan shown first.
    if (entry.section === other.section) setPending(moved(shown, from, to).map(({ name }) => name));
    unanswered.current++;
    import('../builder/screens/reorder.tsx')
      .then(({ reorder }) => reorder({ list, name: entry.name, label: entry.label, placeOf: other.name }))
      .finally(() => --unanswered.current === 0 && setPending(null))
      .catch(toastFailure);
  }

  function moveByKey(event: KeyboardEvent, position: number): void {
    const step = event.altKey && STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    move(position, position + step);
  }

  function edit(name: string): void {
    onLeave();
    editPart([list === 'screens' ? 'screens' : 'entities', name]);
  }

  const dragProps = useDragOrder(move);
  const preload = usePreload(ScreenEditor);
  const draw = ({ name, label, link }: MenuEntry, position: number): ReactNode => (
    <div
      key={name}
      className={classes.arranged}
      onKeyDown={(event) => moveByKey(event, position)}
      {...dragProps(position)}
    >
      {link}
      <Menu width={220} position="bottom-start">
        <Menu.Target>
          <ActionIcon size={24} aria-label={words.of({ label })} {...preload}>
            <Ellipsis size={14} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<PencilRuler size={15} />} onClick={() => edit(name)}>
            {list === 'screens' ? t.build.editScreen : words.editTable}
          </Menu.Item>
          <Menu.Item
            leftSection={<ArrowUp size={15} />}
            rightSection={<kbd aria-hidden>Alt ↑</kbd>}
            aria-keyshortcuts="Alt+ArrowUp"
            disabled={position === 0}
            onClick={() => move(position, position - 1)}
          >
            {words.up}
          </Menu.Item>
          <Menu.Item
            leftSection={<ArrowDown size={15} />}
            rightSection={<kbd aria-hidden>Alt ↓</kbd>}
            aria-keyshortcuts="Alt+ArrowDown"
            disabled={position === shown.length - 1}
            onClick={() => move(position, position + 1)}
          >
            {words.down}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </div>
  );
  return <MenuSections entries={shown}>{draw}</MenuSections>;
}

import { useLocalStorage } from '@mantine/hooks';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './sidebar.module.css';

export interface MenuEntry {
  name: string;
  label: string;
  section?: string | null;
  isCurrent?: boolean;
  link: ReactNode;
}

interface MenuSectionsProps {
  entries: MenuEntry[];
  /** Draws an entry, with a key. */
  children: (entry: MenuEntry, position: number) => ReactNode;
}

/**
 * Entries under the headings of their sections, which fold. All are siblings, so that an entry keeps the focus when it
 * is moved to another section.
 */
export function MenuSections({ entries, children }: MenuSectionsProps): ReactNode {
  const [folded, setFolded] = useLocalStorage<string[]>({
    key: 'folded-menu-sections',
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  return entries.flatMap((entry, position) => {
    const { section = null } = entry;
    const isFolded = section !== null && folded.includes(section);
    const drawn = isFolded && !entry.isCurrent ? [] : [children(entry, position)];
    if (section === (entries[position - 1]?.section ?? null)) return drawn;
    if (section === null) return [<hr key={`after ${position}`} className={classes.sectionEnd} />, ...drawn];
    const heading = (
      <button
        key={`section ${section}`}
        className={classes.group}
        aria-expanded={!isFolded}
        onClick={() => setFolded(isFolded ? folded.filter((one) => one !== section) : [...folded, section])}
      >
        <span>{section}</span>
        <ChevronRight size={13} />
      </button>
    );
    return [heading, ...drawn];
  });
}

import { ChevronRight } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import type { OutlinePlace } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import classes from './outline.module.css';
import type { Outline } from './outline.ts';

/** Deeper records are indented no further, so that their names stay in view. */
const DEEPEST_INDENT = 8;
const STEP = 18;

/** In pixels, with the toggle. */
export const indentOf = (place: OutlinePlace | undefined): number =>
  place ? (Math.min(place.depth, DEEPEST_INDENT) + 1) * STEP + 4 : 0;

interface OutlineToggleProps {
  outline: Outline;
  id: string;
  title: string;
  place: OutlinePlace;
  tabIndex?: number;
}

/** Indents a record by its depth, and folds the records below it. */
export function OutlineToggle({ outline, id, title, place, tabIndex }: OutlineToggleProps): ReactNode {
  const isFolded = outline.folded.includes(id);
  const keepFromGrid = (event: SyntheticEvent): void => event.stopPropagation();
  return (
    <span className={classes.indent} style={{ width: indentOf(place) }}>
      {place.children > 0 && (
        <button
          className={classes.toggle}
          tabIndex={tabIndex}
          aria-expanded={!isFolded}
          aria-label={t.outline.toggle({ title, count: place.children })}
          onClick={() => outline.fold(id, !isFolded)}
          onDoubleClick={keepFromGrid}
        >
          <ChevronRight size={15} />
        </button>
      )}
    </span>
  );
}

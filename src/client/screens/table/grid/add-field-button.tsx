import { Plus } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { openPanel } from '../../../builder/panel/panel-store.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { deferred } from '../../../ui/deferred.tsx';
import type { TableState } from '../use-table.ts';
import classes from './grid.module.css';
import type { GridState } from './grid-state.ts';

const NewField = deferred(async () => (await import('../../../builder/fields/new-field.tsx')).NewField);

/** With more columns than this, the button gives its words' room to them. */
const FEW_COLUMNS = 4;

/** Ends an admin's row of headers, and brings the new column into view. */
export function AddFieldButton({ gridState, table }: { gridState: GridState; table: TableState }): ReactNode {
  const { revision } = useApp();
  const [added, setAdded] = useState<string | null>(null);
  const { columns } = table.order;
  useEffect(() => {
    if (added === null || !table.available.some(({ path }) => path === added)) return;
    // A view with columns of its own does not follow the screen's.
    if (!columns.includes(added)) return table.change({ columns: [...columns, added] }, { replace: true });
    const frame = requestAnimationFrame(() => {
      gridState.surface.revealColumn(columns.indexOf(added));
      setAdded(null);
    });
    return () => cancelAnimationFrame(frame);
  }, [added, columns, gridState, table]);

  function preload(): void {
    NewField.preload();
    // A failure shows when the panel is really opened.
    import('../../../builder/panel/preload.ts')
      .then(({ preloadPanel }) => preloadPanel(revision))
      .catch(() => {});
  }

  const hasWords = columns.length <= FEW_COLUMNS;
  return (
    <div
      data-screen-only
      data-words={hasWords || undefined}
      className={classes.addField}
      onPointerEnter={preload}
    >
      <button
        aria-label={t.build.addField}
        title={hasWords ? undefined : t.build.addField}
        onFocus={preload}
        onClick={() =>
          openPanel(<NewField entity={table.entity.name} screen={table.screen} onAdded={setAdded} />)
        }
      >
        <Plus size={14} />
        {hasWords && t.build.addField}
      </button>
    </div>
  );
}

import { Anchor, Box } from '@mantine/core';
import { EyeOff } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';

import { Notice } from '../../../ui/notice.tsx';
import { Failed } from '../../../ui/states.tsx';
import { BulkBar } from '../bulk/deferred-bar.ts';
import { RowDialog } from '../edits/deferred-dialog.ts';
import { DraftsBar } from '../edits/drafts-bar.tsx';
import type { RowsProps } from '../rows-props.ts';
import { useStore } from '../store.ts';
import { TableFooter } from '../table-footer.tsx';
import table from '../table.module.css';
import { Editor } from './editor.tsx';
import classes from './grid.module.css';
import { onGridKey } from './keys.ts';
import { onGridClick, onGridDoubleClick, onGridMouseDown } from './mouse.ts';
import { covers, only, type Spot } from './range.ts';
import type { Sheet } from './sheet.ts';
import { Status } from './status.tsx';
import { spotOf } from './surface.ts';
import { CursorRights, useRowSource, useSheet } from './use-sheet.ts';
import { Viewport } from './viewport.tsx';

/** Where the cursor was, by the table's URL, so that Back returns to it. */
const lastCursors = new Map<string, Spot>();

export function Grid({ table: shown, edits, loading, empty }: RowsProps): ReactNode {
  const sheet = useSheet(shown, edits);
  const { rows, ticks } = sheet;
  const { setFrame } = sheet.surface;
  const { error, retry } = useRowSource(sheet, shown);
  const sample = useStore(rows, () => rows.sample);
  const current = useStore(rows, () => rows.current);
  const isEmpty = useStore(rows, () => rows.layout.listedEnd + rows.layout.added.length === 0);
  const outside = useStore(rows, () => rows.outside.size);
  const everTicked = useStore(ticks, () => ticks.used);
  const [returnTo] = useState(() => lastCursors.get(location.href));
  useEffect(() => {
    lastCursors.delete(location.href);
    return sheet.subscribe(() => sheet.range && lastCursors.set(location.href, sheet.cursor));
  }, [sheet]);

  const failed = error !== null && !current;
  // An empty table keeps its row for adding, so that records can be typed or pasted into it.
  const bare =
    isEmpty && (!shown.entity.can.create || Boolean(shown.selection.search || shown.selection.filter));
  return (
    <>
      <div className={table.rows}>
        {failed ? <Failed error={error} onRetry={retry} /> : !sample && loading}
        {error && !failed && (
          <Box p="xs">
            <Notice
              tone="danger"
              action={
                <Anchor component="button" size="sm" onClick={retry}>
                  {t.common.retry}
                </Anchor>
              }
            >
              {t.table.rowsFailed} {error.message}
            </Notice>
          </Box>
        )}
        {sample && (
          <div
            ref={setFrame}
            className={classes.grid}
            tabIndex={-1}
            data-empty={isEmpty || undefined}
            data-hidden={failed || bare || undefined}
            onKeyDownCapture={(event) => onGridKey(sheet, event)}
            onMouseDown={(event) => onGridMouseDown(sheet, event)}
            onClickCapture={(event) => onGridClick(sheet, event)}
            onDoubleClick={(event) => onGridDoubleClick(sheet, event)}
            onFocus={({ target }) => {
              const spot = spotOf(target);
              if (spot && !(sheet.range && covers(only(sheet.cursor), spot))) sheet.select(only(spot), null);
            }}
          >
            <span data-exit="before" tabIndex={-1} />
            <Viewport sheet={sheet} table={shown} sample={sample} returnTo={returnTo} />
            <Overlays sheet={sheet} />
            <span data-exit="after" tabIndex={-1} />
          </div>
        )}
        {sample && isEmpty && !failed && empty}
      </div>
      {outside > 0 && (
        <Box p="xs">
          <Notice icon={EyeOff}>{t.grid.outsideRows({ count: outside })}</Notice>
        </Box>
      )}
      <CursorRights sheet={sheet} />
      {everTicked && <TickedRows sheet={sheet} />}
      <DraftsBar edits={edits} onReview={(record) => sheet.showDialog(record)} onDone={() => sheet.focus()} />
      <TableFooter table={shown}>
        <Status sheet={sheet} />
      </TableFooter>
    </>
  );
}

function TickedRows({ sheet }: { sheet: Sheet }): ReactNode {
  const { ticks, rows, edits } = sheet;
  useStore(ticks, () => ticks.records);
  useStore(rows, () => rows.layout);
  return (
    <BulkBar
      edits={edits}
      seen={ticks.seen()}
      onDeselect={(ids) => ticks.untick(ids)}
      onLeave={() => sheet.focus()}
    />
  );
}

function Overlays({ sheet }: { sheet: Sheet }): ReactNode {
  const editing = useStore(sheet, () => sheet.editing);
  const dialog = useStore(sheet, () => sheet.dialog);
  return (
    <>
      {editing && (
        <Editor key={`${editing.record.id} ${editing.column.path}`} sheet={sheet} editing={editing} />
      )}
      {dialog && <RowDialog edits={sheet.edits} {...dialog} onClose={() => sheet.showDialog(null)} />}
    </>
  );
}

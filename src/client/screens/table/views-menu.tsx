import { Button, Menu } from '@mantine/core';
import { Bookmark, BookmarkPlus, Check, ChevronDown, PanelLeft, Pencil, Save, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { NewView, SavedView } from '../../../core/protocol/saved-views.ts';
import { PLAIN_VIEW, readView, writeView } from '../../../core/protocol/table-view.ts';
import { useViews, viewsApi } from '../../api/views.ts';
import { ScreenEditor } from '../../builder/editors.tsx';
import { openPanel } from '../../builder/panel/panel-store.ts';
import { usePreload } from '../../builder/screens/triggers.tsx';
import { t } from '../../messages/catalogue.ts';
import { isAdmin, useApp } from '../../model/app.ts';
import { deferred } from '../../ui/deferred.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import toolbar from '../../ui/toolbar.module.css';
import { usePhone } from '../../ui/use-phone.ts';
import { filterOf } from './conditions.ts';
import classes from './table.module.css';
import type { TableState } from './use-table.ts';

const ViewDialog = deferred(async () => (await import('./view-dialog.tsx')).ViewDialog);

/** The records behind a figure, and a filter that cannot be applied, have no `where` that a screen could hold. */
function MakeScreenItem({ table, label }: { table: TableState; label: string }): ReactNode {
  const app = useApp();
  const preload = usePreload(ScreenEditor);
  const { entity, screen, view, sort } = table;
  if (!isAdmin(app) || view.within || table.unusable.length > 0) return null;

  function open(): void {
    const where = filterOf(app, entity, view);
    const hasMore = view.search !== '' || (table.group !== null && !table.report);
    const arranged = {
      entity: entity.name,
      screen,
      label,
      where,
      columns: table.order.columns,
      sort,
      report: table.report,
      hasMore,
    };
    openPanel(<ScreenEditor path={['screens']} view={arranged} />);
  }

  return (
    <Menu.Item leftSection={<PanelLeft size={15} />} onClick={open} {...preload}>
      {t.build.makeScreen}
    </Menu.Item>
  );
}

export function ViewsMenu({ table }: { table: TableState }): ReactNode {
  const { entity, screen, view } = table;
  const { data: views = [], error, refetch } = useViews(entity.name, screen);
  const [naming, setNaming] = useState<NewView | SavedView | null>(null);
  const phone = usePhone();
  const query = writeView({ ...view, saved: null }).slice(1);
  const current = views.find(({ id }) => id === view.saved);
  const altered = current !== undefined && current.query !== query;
  const open = (saved: SavedView): void => table.change({ ...readView(saved.query), saved: saved.id });

  async function update(saved: SavedView): Promise<void> {
    await viewsApi.change(saved, { query });
    toast(t.views.saved({ name: saved.name }));
  }

  async function remove(saved: SavedView): Promise<void> {
    await viewsApi.remove(saved.id);
    table.change({ saved: null }, { replace: true });
    toast(t.views.deleted({ name: saved.name }), {
      label: t.edits.undo,
      run: () => void viewsApi.create(saved).catch(toastFailure),
    });
  }

  const mark = (chosen: boolean): ReactNode =>
    chosen && <Check size={14} role="img" aria-label={t.views.current} />;
  const section = (label: string, listed: SavedView[]): ReactNode =>
    listed.length > 0 && (
      <>
        <Menu.Label>{label}</Menu.Label>
        {listed.map((saved) => (
          <Menu.Item key={saved.id} rightSection={mark(saved === current)} onClick={() => open(saved)}>
            {saved.name}
          </Menu.Item>
        ))}
      </>
    );

  return (
    <>
      <Menu width={260} onOpen={() => void refetch()}>
        <Menu.Target>
          <Button
            variant="subtle"
            className={toolbar.button}
            data-active={current ? true : undefined}
            leftSection={<Bookmark size={15} />}
            rightSection={!phone && <ChevronDown size={13} />}
          >
            <span className={`${toolbar.label} ${classes.viewName}`}>
              {current ? (altered ? t.views.altered({ name: current.name }) : current.name) : t.views.title}
            </span>
          </Button>
        </Menu.Target>
        <Menu.Dropdown className={classes.viewsMenu}>
          <Menu.Item rightSection={mark(!current && query === '')} onClick={() => table.change(PLAIN_VIEW)}>
            {t.views.standard}
          </Menu.Item>
          {error && <Menu.Label>{error.message}</Menu.Label>}
          {section(
            t.views.personal,
            views.filter(({ shared }) => !shared),
          )}
          {section(
            t.views.shared,
            views.filter(({ shared }) => shared),
          )}
          <Menu.Divider />
          {current?.can_change && altered && (
            <Menu.Item
              leftSection={<Save size={15} />}
              onClick={() => void update(current).catch(toastFailure)}
            >
              {t.views.update}
            </Menu.Item>
          )}
          <Menu.Item
            leftSection={<BookmarkPlus size={15} />}
            onClick={() => setNaming({ entity: entity.name, screen, name: '', shared: false, query })}
          >
            {t.views.saveAs}
          </Menu.Item>
          <MakeScreenItem table={table} label={current?.name ?? ''} />
          {current?.can_change && (
            <>
              <Menu.Item leftSection={<Pencil size={15} />} onClick={() => setNaming(current)}>
                {t.views.rename}
              </Menu.Item>
              <Menu.Item
                data-danger
                leftSection={<Trash2 size={15} />}
                onClick={() => void remove(current).catch(toastFailure)}
              >
                {t.views.delete}
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {naming && (
        <ViewDialog
          view={naming}
          onClose={() => setNaming(null)}
          onSaved={({ id }) => table.change({ saved: id }, { replace: true })}
        />
      )}
    </>
  );
}

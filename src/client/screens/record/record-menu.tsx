import { ActionIcon, Button, Menu } from '@mantine/core';
import { Ellipsis, Link2, Pencil, PencilRuler, Printer, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { OpenRecord } from '../../api/queries.ts';
import { ScreenEditor } from '../../builder/editors.tsx';
import { openPanel } from '../../builder/panel/panel-store.ts';
import { usePreload } from '../../builder/screens/triggers.tsx';
import { t } from '../../messages/catalogue.ts';
import { isAdmin, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { mayEdit } from '../../model/values.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';

interface RecordMenuProps extends OpenRecord {
  entity: EntityView;
  onDelete: () => void;
}

function copyLink(): void {
  navigator.clipboard.writeText(location.href).then(() => toast(t.record.linkCopied), toastFailure);
}

function ArrangeItem({ entity, id }: { entity: string; id: string }): ReactNode {
  const preload = usePreload(ScreenEditor);
  if (!isAdmin(useApp())) return null;
  return (
    <Menu.Item
      leftSection={<PencilRuler size={15} />}
      onClick={() => openPanel(<ScreenEditor path={['screens']} record={{ entity, id }} />)}
      {...preload}
    >
      {t.build.arrangePage}
    </Menu.Item>
  );
}

export function RecordMenu({ entity, record, permissions, onDelete }: RecordMenuProps): ReactNode {
  // Browsers offer the clipboard to secure pages only.
  const copies = window.isSecureContext;
  return (
    <>
      {mayEdit(permissions) && (
        <Button
          component={Link}
          href={paths.edit(entity.name, record.id)}
          variant="default"
          leftSection={<Pencil size={14} />}
        >
          {t.record.edit}
        </Button>
      )}
      <Menu width={200}>
        <Menu.Target>
          <ActionIcon aria-label={t.record.more}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {copies && (
            <Menu.Item leftSection={<Link2 size={15} />} onClick={copyLink}>
              {t.record.copyLink}
            </Menu.Item>
          )}
          <Menu.Item leftSection={<Printer size={15} />} onClick={() => print()}>
            {t.record.print}
          </Menu.Item>
          <ArrangeItem entity={entity.name} id={record.id} />
          {permissions.delete && (
            <Menu.Item data-danger leftSection={<Trash2 size={15} />} onClick={onDelete}>
              {t.record.delete}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

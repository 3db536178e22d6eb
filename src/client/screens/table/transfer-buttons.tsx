import { Button, Loader, Menu } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download, FileBraces, FileSpreadsheet, FileText, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../core/protocol/constants.ts';
import { transferApi } from '../../api/transfer.ts';
import { t } from '../../messages/catalogue.ts';
import { mayImport, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { saveFile } from '../../transfer/save-file.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import classes from '../../ui/toolbar.module.css';
import type { TableState } from './use-table.ts';

export const FORMAT_ICONS = {
  csv: <FileText size={15} />,
  xlsx: <FileSpreadsheet size={15} />,
  json: <FileBraces size={15} />,
};

export function ImportButton({ entity, inToolbar }: { entity: EntityView; inToolbar?: boolean }): ReactNode {
  if (!mayImport(useApp(), entity)) return null;
  return (
    <Button
      component={Link}
      href={paths.import(entity.name)}
      variant={inToolbar ? 'subtle' : 'default'}
      className={inToolbar ? classes.button : undefined}
      leftSection={<Upload size={15} />}
    >
      <span className={inToolbar ? classes.label : undefined}>{t.import.action}</span>
    </Button>
  );
}

export function ExportMenu({ table }: { table: TableState }): ReactNode {
  const [scope, setScope] = useState('shown');
  const download = useMutation({
    async mutationFn(format: ExportFormat) {
      const { sort } = table.query;
      const fields = table.order.columns.join(',');
      const query = { ...table.selection, sort, fields: scope === 'all' ? undefined : fields };
      saveFile(`${table.label}.${format}`, await transferApi.export(table.entity.name, query, format));
    },
    onError: toastFailure,
  });
  return (
    <Menu width={240}>
      <Menu.Target>
        <Button
          variant="subtle"
          className={classes.button}
          disabled={table.unusable.length > 0}
          leftSection={download.isPending ? <Loader size={15} /> : <Download size={15} />}
        >
          <span className={classes.label}>{t.export.action}</span>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t.export.scope}</Menu.Label>
        {EXPORT_FORMATS.map((format) => (
          <Menu.Item
            key={format}
            disabled={download.isPending}
            leftSection={FORMAT_ICONS[format]}
            onClick={() => download.mutate(format)}
          >
            {t.export.formats[format]}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.RadioGroup value={scope} onChange={setScope}>
          <Menu.RadioItem value="shown">{t.export.shownColumns}</Menu.RadioItem>
          <Menu.RadioItem value="all">{t.export.allFields}</Menu.RadioItem>
        </Menu.RadioGroup>
      </Menu.Dropdown>
    </Menu>
  );
}

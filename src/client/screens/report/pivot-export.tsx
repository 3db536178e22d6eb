import { Button, Loader, Menu } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { transferApi } from '../../api/transfer.ts';
import { reportWords, t } from '../../messages/catalogue.ts';
import { saveFile } from '../../transfer/save-file.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import classes from '../../ui/toolbar.module.css';
import { FORMAT_ICONS } from '../table/transfer-buttons.tsx';
import { pivotQuery, type PivotSource } from './source.ts';

const FORMATS = ['csv', 'xlsx'] as const;

export function PivotExport({ source, disabled }: { source: PivotSource; disabled: boolean }): ReactNode {
  const download = useMutation({
    async mutationFn(format: (typeof FORMATS)[number]) {
      const file = await transferApi.exportPivot(source.entity, { ...pivotQuery(source), format });
      saveFile(`${source.label}.${format}`, file);
    },
    onError: toastFailure,
  });
  const Icon = download.isPending ? Loader : Download;
  return (
    <Menu width={240}>
      <Menu.Target>
        <Button
          variant="subtle"
          className={classes.button}
          disabled={disabled}
          leftSection={<Icon size={15} />}
        >
          <span className={classes.label}>{t.export.action}</span>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{reportWords.export}</Menu.Label>
        {FORMATS.map((format) => (
          <Menu.Item
            key={format}
            disabled={download.isPending}
            leftSection={FORMAT_ICONS[format]}
            onClick={() => download.mutate(format)}
          >
            {t.export.formats[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

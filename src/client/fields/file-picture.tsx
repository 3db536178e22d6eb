import { Button, Modal } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeSize } from '../../core/fields/file.ts';
import type { FileJson } from '../../core/protocol/files.ts';
import { fileUrl } from '../api/files.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import classes from './file.module.css';

export function Picture({ file, onClose }: { file: FileJson; onClose: () => void }): ReactNode {
  const { locale } = useApp();
  return (
    <Modal
      opened
      onClose={onClose}
      title={file.name}
      size="auto"
      closeButtonProps={{ 'aria-label': t.common.close }}
      onClick={(event) => event.stopPropagation()}
    >
      <div className={classes.picture}>
        <img src={fileUrl(file.id)} alt={file.name} />
        <Button
          component="a"
          href={fileUrl(file.id)}
          download={file.name}
          variant="default"
          leftSection={<Download size={14} />}
        >
          {t.files.download({ size: describeSize(file.size, locale) })}
        </Button>
      </div>
    </Modal>
  );
}

import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { filesOf } from '../model/values.ts';
import { deferred } from '../ui/deferred.tsx';
import type { ControlProps, FieldUi, ViewProps } from './field-ui.ts';
import { FileLink } from './file-link.tsx';
import classes from './file.module.css';

function FileView({ cell, tabIndex }: ViewProps): ReactNode {
  return (
    <span className={classes.files}>
      {filesOf(cell).map((file) => (
        <FileLink key={file.id} file={file} tabIndex={tabIndex} />
      ))}
    </span>
  );
}

export const file: FieldUi = {
  icon: Paperclip,
  width: 190,
  stretches: true,
  wide: true,
  holdsSeveral: true,
  text: (cell) =>
    filesOf(cell)
      .map(({ name }) => name)
      .join(', '),
  View: FileView,
  Control: deferred<ControlProps>(
    async () => (await import('./file-input.tsx')).FileInput,
    () => <div className={classes.waiting} />,
  ),
};

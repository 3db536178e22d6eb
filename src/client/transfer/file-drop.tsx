import { Button } from '@mantine/core';
import { FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import { t } from '../messages/catalogue.ts';
import classes from './transfer.module.css';

interface FileDropProps {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  disabled?: boolean;
  /** Gets the function that opens the browser's file chooser. */
  children: (choose: () => void) => ReactNode;
}

/** Takes files that are dropped anywhere on its children. Whether they are spreadsheets is for the server to say. */
export function FileDrop({ onFiles, multiple = false, disabled, children }: FileDropProps): ReactNode {
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    // Office programs leave lock files named so in a folder.
    onDrop: (files) => onFiles(files.filter(({ name }) => !/^(\.|~\$)/.test(name))),
    disabled,
    noClick: true,
    noKeyboard: true,
  });
  return (
    <div {...getRootProps({ className: classes.drop, 'aria-disabled': undefined })}>
      <input {...getInputProps({ multiple, hidden: true, style: undefined })} />
      {children(open)}
      {isDragActive && <div className={classes.veil}>{t.transfer.dropNow}</div>}
    </div>
  );
}

interface DropTargetProps {
  messages: { drop: string; dropHint: string; choose: string };
  onChoose: () => void;
  /** Set when another button is the main action. */
  secondary?: boolean;
  /** Shown in place of the prompt while work is running. */
  children?: ReactNode;
}

export function DropTarget({ messages, onChoose, secondary, children }: DropTargetProps): ReactNode {
  return (
    <div className={classes.target}>
      <span className={classes.sheets}>
        <FileSpreadsheet size={22} />
      </span>
      {children || (
        <>
          <strong>{messages.drop}</strong>
          <p>{messages.dropHint}</p>
          <Button mt="sm" variant={secondary ? 'default' : undefined} onClick={onChoose}>
            {messages.choose}
          </Button>
        </>
      )}
    </div>
  );
}

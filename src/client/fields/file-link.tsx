import { FileText } from 'lucide-react';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { PLAIN_IMAGE_TYPES } from '../../core/fields/file.ts';
import type { FileJson } from '../../core/protocol/files.ts';
import { fileUrl } from '../api/files.ts';
import { deferred } from '../ui/deferred.tsx';
import classes from './file.module.css';

const Picture = deferred(async () => (await import('./file-picture.tsx')).Picture);

/** A file's name and thumbnail. A picture opens in place, and anything else is downloaded. */
export function FileLink({ file, tabIndex }: { file: FileJson; tabIndex?: number }): ReactNode {
  const [isBroken, setBroken] = useState(false);
  const [isOpen, setOpen] = useState(false);
  const isPicture = PLAIN_IMAGE_TYPES.includes(file.type) && !isBroken;

  function open(event: MouseEvent): void {
    if (!isPicture || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setOpen(true);
  }

  return (
    <>
      <a
        className={classes.file}
        href={fileUrl(file.id)}
        download={file.name}
        tabIndex={tabIndex}
        onClick={open}
      >
        {isPicture ? (
          <img
            src={fileUrl(file.id)}
            alt=""
            loading="lazy"
            decoding="async"
            onError={() => setBroken(true)}
          />
        ) : (
          <FileText size={16} />
        )}
        <span>{file.name}</span>
      </a>
      {isOpen && <Picture file={file} onClose={() => setOpen(false)} />}
    </>
  );
}

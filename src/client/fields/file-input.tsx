import { CloseButton, Input, Progress } from '@mantine/core';
import { Upload } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import { describeSize } from '../../core/fields/file.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { filesOf } from '../model/values.ts';
import type { ControlProps } from './field-ui.ts';
import { FileLink } from './file-link.tsx';
import classes from './file.module.css';
import { useUploads } from './use-uploads.ts';

/** Takes files that are chosen, dropped or pasted. */
export function FileInput(props: ControlProps): ReactNode {
  const { field, entry, frame } = props;
  const { 'aria-label': name = field.label, 'data-autofocus': autofocus, ...wrapper } = frame;
  const { locale } = useApp();
  const id = useId();
  const { uploads, failures, add, remove } = useUploads(props);
  const { getRootProps, isDragActive } = useDropzone({
    onDrop: add,
    noClick: true,
    noKeyboard: true,
    noDragEventsBubbling: true,
  });
  const files = filesOf(entry);
  const isFull = !field.multiple && files.length + uploads.length > 0;
  const isCompact = !frame.label;
  const error = failures.join(' ') || frame.error;
  const invitation = isFull
    ? t.files.replace
    : isCompact
      ? t.files.attach
      : field.multiple
        ? t.files.dropSeveral
        : t.files.drop;

  return (
    <Input.Wrapper {...wrapper} id={id} error={error}>
      <div
        {...getRootProps({ className: classes.zone, role: undefined })}
        data-dragging={isDragActive || undefined}
        data-error={error ? true : undefined}
        data-compact={isCompact || undefined}
        onPaste={({ clipboardData }) => add([...clipboardData.files])}
      >
        {files.map((file) => (
          <div key={file.id} className={classes.row}>
            <FileLink file={file} />
            {!isCompact && <small>{describeSize(file.size, locale)}</small>}
            <CloseButton
              size={24}
              aria-label={t.files.remove({ name: file.name })}
              onClick={() => remove(file)}
            />
          </div>
        ))}
        {uploads.map(({ key, name, share, cancel }) => (
          <div key={key} className={classes.row}>
            <span className={classes.sending}>{name}</span>
            <Progress
              value={share * 100}
              aria-label={t.files.uploading({ name })}
              size="sm"
              flex="1 0 3rem"
            />
            <CloseButton size={24} aria-label={t.files.cancel({ name })} onClick={cancel} />
          </div>
        ))}
        <div className={classes.choose} hidden={isFull && isCompact}>
          <Upload size={14} />
          <span aria-hidden>{invitation}</span>
          {!isCompact && field.max_size && (
            <small>{t.files.upTo({ size: describeSize(field.max_size, locale) })}</small>
          )}
          <input
            id={id}
            type="file"
            title=""
            accept={field.accept?.join()}
            multiple={field.multiple}
            aria-label={isCompact ? name : undefined}
            aria-invalid={error ? true : undefined}
            aria-describedby={error ? `${id}-error` : undefined}
            data-autofocus={autofocus}
            onChange={({ currentTarget }) => {
              add([...(currentTarget.files ?? [])]);
              currentTarget.value = '';
            }}
          />
        </div>
      </div>
    </Input.Wrapper>
  );
}

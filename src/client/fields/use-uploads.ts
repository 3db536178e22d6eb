import { useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { aboutValue } from '../../core/fields/field-types.ts';
import { fileFault, PLAIN_IMAGE_TYPES } from '../../core/fields/file.ts';
import type { FileJson } from '../../core/protocol/files.ts';
import { uploadFile } from '../api/files.ts';
import { t } from '../messages/catalogue.ts';
import { filesOf } from '../model/values.ts';
import type { ControlProps } from './field-ui.ts';

export interface PendingUpload {
  key: number;
  name: string;
  share: number;
  cancel: () => void;
}

interface UploadsState {
  uploads: PendingUpload[];
  failures: string[];
  add: (files: File[]) => void;
  remove: (file: FileJson) => void;
}

let keys = 0;

/** Sends files for a control. While any is on its way the entry has a fault, so that the form is not saved without it. */
export function useUploads({ field, entry, onChange }: ControlProps): UploadsState {
  const [uploads, setUploads] = useState<PendingUpload[]>([]);
  const [failures, setFailures] = useState<string[]>([]);
  const latest = useRef({ files: filesOf(entry), onChange });
  const running = useRef(new Set<AbortController>());
  // An ordinary effect runs some time after its render. An upload can end in between, and would be undone by it.
  useLayoutEffect(() => void (latest.current = { files: filesOf(entry), onChange }));

  // A draft that was stored during an upload is restored without that upload, so it must not wait for it.
  const stopWaiting = useEffectEvent(() => entry.fault && onChange({ ...entry, fault: undefined }));
  useLayoutEffect(() => void stopWaiting(), []);

  function hold(files: FileJson[]): void {
    const ids = files.map(({ id }) => id);
    const fault = running.current.size > 0 ? t.files.stillUploading({ label: field.label }) : undefined;
    latest.current.files = files;
    latest.current.onChange({ value: field.multiple ? ids : (ids[0] ?? null), files, fault });
  }

  const fail = (name: string, message: string): void =>
    setFailures((others) => [...others, `${name}: ${message}`]);

  async function send(file: File): Promise<void> {
    const [key, controller] = [++keys, new AbortController()];
    const show = (share: number): void =>
      setUploads((all) => all.map((one) => (one.key === key ? { ...one, share } : one)));
    setUploads((others) => [...others, { key, name: file.name, share: 0, cancel: () => controller.abort() }]);
    running.current.add(controller);
    hold(latest.current.files);
    const sent = await uploadFile(file, show, controller.signal, PLAIN_IMAGE_TYPES.includes(file.type)).catch(
      (error: Error) => {
        if (!controller.signal.aborted) fail(file.name, error.message);
      },
    );
    running.current.delete(controller);
    setUploads((all) => all.filter((one) => one.key !== key));
    const { files } = latest.current;
    hold(!sent ? files : field.multiple ? [...files, sent] : [sent]);
  }

  return {
    uploads,
    failures,
    add(files) {
      setFailures([]);
      if (!field.multiple && files.length > 1) return setFailures([t.files.onlyOne({ label: field.label })]);
      if (!field.multiple) running.current.forEach((controller) => controller.abort());
      for (const file of files) {
        // Where the browser does not know the type, the server may.
        const fault = fileFault(file.type ? field : { ...field, accept: undefined }, file);
        if (fault) fail(file.name, aboutValue(field, fault));
        else void send(file);
      }
    },
    remove: (file) => hold(latest.current.files.filter(({ id }) => id !== file.id)),
  };
}

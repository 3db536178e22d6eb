import { Button, CopyButton, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import classes from './secret.module.css';

/** A token or key that was just asked for, selected and ready to copy. */
export function Secret({ label, hint, value }: { label: string; hint: string; value: string }): ReactNode {
  return (
    <TextInput
      className={classes.secret}
      readOnly
      autoFocus
      label={label}
      description={hint}
      value={value}
      onFocus={(event) => event.currentTarget.select()}
      inputContainer={(input) => (
        <div className={classes.secretRow}>
          {input}
          {window.isSecureContext && (
            <CopyButton value={value}>
              {({ copied, copy }) => (
                <Button onClick={copy}>{copied ? t.common.copied : t.common.copy}</Button>
              )}
            </CopyButton>
          )}
        </div>
      )}
    />
  );
}

import { Modal } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';
import classes from './grid.module.css';

const IS_APPLE = /Mac|iPad/.test(navigator.userAgent);

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  // A dialog gives the focus back only if it has been closed before it opened.
  const [opened, setOpened] = useState(false);
  useEffect(() => void requestAnimationFrame(() => setOpened(true)), []);
  return (
    <Modal
      opened={opened}
      size="lg"
      yOffset="6dvh"
      title={t.keys.title}
      onClose={() => setOpened(false)}
      onExitTransitionEnd={onClose}
    >
      <dl className={classes.keys} tabIndex={0}>
        {Object.values(t.keys.list).map(({ keys, effect }) => (
          <div key={effect}>
            <dt>{typeof keys === 'string' ? keys : keys({ ctrl: IS_APPLE ? '⌘' : t.keys.control })}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}

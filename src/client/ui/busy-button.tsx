import { Button, type ButtonProps, type ElementProps } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useRef, type ReactNode } from 'react';

/** A button is disabled while it loads, which drops the focus. This one takes it back if nothing else has. */
export function BusyButton(props: ButtonProps & ElementProps<'button', keyof ButtonProps>): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useDidUpdate(() => {
    if (!props.loading && document.activeElement === document.body) button.current?.focus();
  }, [props.loading]);
  return <Button ref={button} {...props} />;
}

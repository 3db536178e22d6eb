import { Button } from '@mantine/core';
import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { Group } from '../controls/group.tsx';
import layout from '../controls/layout.module.css';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { isComputed } from './field-keys.ts';
import classes from './fields.module.css';
import { inPickerOrder, sampleOf, type FieldKind } from './kinds.ts';

interface KindPickerProps {
  kinds: FieldKind[];
  kind: FieldKind;
  onChange: (kind: FieldKind) => void;
  /** Whether all kinds show from the start, and not only the chosen one. */
  open?: boolean;
  /** Whether the chosen kind has the focus when the panel opens. */
  autoFocus?: boolean;
}

export function KindPicker({ kinds, kind, onChange, open = false, autoFocus }: KindPickerProps): ReactNode {
  const { app } = useDefinition();
  const [wasOpened, setOpened] = useState<boolean | null>(null);
  const row = useRef<HTMLDivElement>(null);
  const group = useId();
  const chosen = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (wasOpened) chosen.current?.focus();
    else if (wasOpened === false && document.activeElement === document.body)
      row.current!.nextElementSibling?.querySelector<HTMLElement>('input, textarea')?.focus();
  }, [wasOpened]);

  // What is worked out needs the room for its preview. The arrow keys pass over such a kind, and Tab settles on it.
  const settle = (one: FieldKind): void => void (isComputed(one.preset(app, {})) && setOpened(false));

  if (!(wasOpened ?? open))
    return (
      <div ref={row} data-key="type" className={classes.chosenKind}>
        <kind.icon size={15} />
        <span>{kind.label}</span>
        <Button variant="default" size="compact-sm" onClick={() => setOpened(true)}>
          {b.fields.changeType}
        </Button>
      </div>
    );
  return (
    <Group name="type" label={b.fields.type}>
      <div className={`${layout.radioCards} ${classes.kinds}`}>
        {inPickerOrder(kinds).map((one) => (
          <label key={one.name}>
            <input
              ref={one === kind ? chosen : undefined}
              type="radio"
              name={group}
              aria-label={one.label}
              aria-description={sampleOf(one, app)}
              data-autofocus={(autoFocus && one === kind) || undefined}
              checked={one === kind}
              onChange={() => onChange(one)}
              onClick={({ detail }) => detail > 0 && settle(one)}
              onKeyDown={({ key, shiftKey }) => key === 'Tab' && !shiftKey && setTimeout(() => settle(one))}
            />
            <one.icon size={14} />
            <b>{one.label}</b>
            <span>{sampleOf(one, app)}</span>
          </label>
        ))}
      </div>
    </Group>
  );
}

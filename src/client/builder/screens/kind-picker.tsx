import { FileText, type LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { SCREEN_ICONS } from '../../shell/screen-icons.ts';
import { Group } from '../controls/group.tsx';
import layout from '../controls/layout.module.css';
import { b } from '../messages.ts';
import type { ScreenKind } from './screen-form.ts';
import classes from './screens.module.css';

export const KIND_ICONS: Record<ScreenKind, LucideIcon> = { ...SCREEN_ICONS, record: FileText };

interface KindPickerProps {
  kinds: ScreenKind[];
  kind: ScreenKind;
  onChange: (kind: ScreenKind) => void;
  autoFocus: boolean;
}

export function KindPicker({ kinds, kind, onChange, autoFocus }: KindPickerProps): ReactNode {
  const name = useId();
  return (
    <Group name="type" label={b.screens.kind} note={b.screens.kindHints[kind]}>
      <div className={`${layout.radioCards} ${classes.kinds}`}>
        {kinds.map((one) => {
          const Icon = KIND_ICONS[one];
          return (
            <label key={one}>
              <input
                type="radio"
                name={name}
                aria-description={b.screens.kindHints[one]}
                data-autofocus={(autoFocus && one === kind) || undefined}
                checked={one === kind}
                onChange={() => onChange(one)}
              />
              <Icon size={20} />
              {b.screens.kinds[one]}
            </label>
          );
        })}
      </div>
    </Group>
  );
}

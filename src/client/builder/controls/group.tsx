import { useId, type ReactNode } from 'react';
import classes from './layout.module.css';

export interface GroupLabels {
  label: string;
  /** Stands under the label. */
  description?: string;
  /** The keys of the format, for `data-key`. */
  name: string;
}

interface GroupProps extends Omit<GroupLabels, 'name'> {
  name?: string;
  isHeading?: boolean;
  /** Stands under the controls, and speaks of what is chosen in them. */
  note?: string;
  fault?: string | null;
  children: ReactNode;
}

/** Several controls under one label. It takes the focus when a `RemoveButton` in it goes. */
export function Group({ label, description, name, isHeading, note, fault, children }: GroupProps): ReactNode {
  const id = useId();
  const Label = isHeading ? 'h3' : 'div';
  return (
    <div role="group" aria-labelledby={id} data-key={name} data-list tabIndex={-1} className={classes.group}>
      <div>
        <Label id={id} className={isHeading ? classes.heading : classes.label}>
          {label}
        </Label>
        {description && <p className={classes.hint}>{description}</p>}
      </div>
      {children}
      {note && <p className={classes.hint}>{note}</p>}
      {fault && <p className={classes.fault}>{fault}</p>}
    </div>
  );
}

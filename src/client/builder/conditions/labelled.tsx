import { useId, type ReactNode } from 'react';
import classes from './editors.module.css';

export interface EditorFrameProps {
  label: string;
  description?: string;
  /** The key of the format, for `data-key`. */
  name: string;
}

/** The label, hint and fault around an editor that has several controls. */
export function Labelled(
  props: EditorFrameProps & { fault?: string | null; children: ReactNode },
): ReactNode {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} data-key={props.name} className={classes.editor}>
      <div>
        <div id={id} className={classes.label}>
          {props.label}
        </div>
        {props.description && <p className={classes.hint}>{props.description}</p>}
      </div>
      {props.children}
      {props.fault && <p className={classes.fault}>{props.fault}</p>}
    </div>
  );
}

import { GripVertical, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { moved, useDragOrder } from '../../ui/use-drag-order.ts';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { labelOfPath, optionsFor } from './field-paths.ts';
import { Add } from './pick.tsx';
import classes from './screens.module.css';

interface NameListProps {
  entity: Entity;
  /** Of fields and lists, or paths through links. */
  names: string[];
  offered: string[];
  onChange: (names: string[]) => void;
  addLabel: string;
  /** Why a name cannot be taken out, if it cannot. */
  keptBecause?: (name: string) => string | false;
}

/** Fields in an order of the person's choosing. */
export function NameList({
  entity,
  names,
  offered,
  onChange,
  addLabel,
  keptBecause,
}: NameListProps): ReactNode {
  const dragProps = useDragOrder((from, to) => onChange(moved(names, from, to)));
  return (
    <>
      {names.length > 0 && (
        <ul className={classes.rows}>
          {names.map((name, index) => {
            const [label, reason] = [labelOfPath(entity, name), keptBecause?.(name)];
            return (
              <li key={name} className={classes.row} {...dragProps(index)}>
                <GripVertical size={14} />
                <span>{label}</span>
                <MoveButtons label={label} items={names} index={index} onChange={onChange} />
                {reason ? (
                  <i role="img" aria-label={reason} title={reason} className={classes.kept}>
                    <Lock size={13} />
                  </i>
                ) : (
                  <RemoveButton label={label} onRemove={() => onChange(names.toSpliced(index, 1))} />
                )}
              </li>
            );
          })}
        </ul>
      )}
      <Add
        label={addLabel}
        options={optionsFor(
          entity,
          offered.filter((name) => !names.includes(name)),
        )}
        onAdd={(name) => onChange([...names, name])}
      />
    </>
  );
}

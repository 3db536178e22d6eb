import { useState, type ReactNode } from 'react';
import { isBoolean, isSequence, isSetByEngine, isState } from '../../../core/fields/field-types.ts';
import { Fold } from '../controls/fold.tsx';
import { FlagKey, TextKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { isComputed, mayBeUnique, takes, typeIn, withKind, type OptionProps } from './field-keys.ts';
import { FIELD_KINDS, kindNamed, kindOf } from './field-kinds.ts';
import classes from './fields.module.css';
import { FileOptions } from './file-options.tsx';
import { KindPicker } from './kind-picker.tsx';
import { inputKinds, type FieldKind } from './kinds.ts';
import { Limits } from './limits.tsx';
import { LinkOptions, LinkTarget, TreeOption, withLikelyTarget } from './link-options.tsx';
import { NumberOptions } from './number-options.tsx';
import { SequenceOptions } from './sequence-options.tsx';
import { StartingValue } from './starting-value.tsx';
import { ValuesEditor } from './values-editor.tsx';

const FOLDED_KEYS = 'min max unique readonly inverse where on_delete owned conversation'.split(' ');

/** The controls for all keys but the label and the type. Which of them there are follows from the type's traits. */
export function KindOptions({ kind, ...props }: OptionProps & { kind: FieldKind }): ReactNode {
  const { keys, onChange, isInput = false } = props;
  const words = b.fields;
  const typed = typeIn(keys);
  const control = { keys, onChange };
  const isStored = !isComputed(keys);
  const isEntered = isStored && !isSetByEngine(typed);
  const isLine = keys.owned === true;
  const isTree = keys.tree === true;
  return (
    <>
      {kind.Options && <kind.Options {...props} />}
      {isState(typed) && <p className={classes.note}>{words.statusHint}</p>}
      {isStored && takes(keys, 'values') && <ValuesEditor {...props} />}
      {isStored && takes(keys, 'to') && kind.name !== 'person' && <LinkTarget {...props} />}
      {isStored && takes(keys, 'to') && <TreeOption {...props} />}
      {takes(keys, 'scale') && <NumberOptions {...props} />}
      {takes(keys, 'accept') && <FileOptions {...props} />}
      {isSequence(typed) && <SequenceOptions {...props} />}
      {isEntered && !isLine && !isTree && (isInput || takes(keys, 'multiple')) && (
        <FlagKey
          name="multiple"
          label={words.multiple}
          keys={keys}
          onChange={(changed) =>
            onChange({
              ...changed,
              unique: undefined,
              default: undefined,
              initial: keys.initial === 'me' ? 'me' : undefined,
              ...(keys.on_delete === 'cascade' && { on_delete: undefined }),
            })
          }
        />
      )}
      {(keys.required !== undefined || (isEntered && !isLine && !isTree && !isBoolean(typed))) && (
        <FlagKey
          name="required"
          label={words.required}
          keys={keys}
          onChange={(changed) =>
            onChange({ ...changed, ...(keys.on_delete === 'clear' && { on_delete: undefined }) })
          }
        />
      )}
      {isEntered && !isLine && <StartingValue key={String(keys.multiple === true)} {...props} />}
      <TextKey {...control} name="help" label={words.help} description={words.helpHint} />
      {isStored && (
        <Fold label={words.more} open={FOLDED_KEYS.some((key) => keys[key] !== undefined)}>
          {kind.name === 'person' && <LinkTarget {...props} />}
          {takes(keys, 'min') && <Limits {...props} />}
          {takes(keys, 'to') && <LinkOptions key={keys.to as string} {...props} />}
          {!isInput && (keys.unique !== undefined || (mayBeUnique(keys) && !isBoolean(typed))) && (
            <FlagKey {...control} name="unique" label={words.unique} description={words.uniqueHint} />
          )}
          {!isInput && !isLine && (
            <FlagKey {...control} name="readonly" label={words.readonly} description={words.readonlyHint} />
          )}
        </Fold>
      )}
    </>
  );
}

interface FieldOptionsProps extends OptionProps {
  /** Shows all types from the start. With `focus`, the chosen one has the focus too. */
  picksType?: boolean | 'focus';
  /** Stands below the type. */
  children?: ReactNode;
}

/** The type of a field or an input, with all its options. The label is the caller's. A new one starts as `{ type: 'text' }`. */
export function FieldOptions({ picksType = false, children, ...props }: FieldOptionsProps): ReactNode {
  const { app } = useDefinition();
  const { keys, onChange, isInput } = props;
  const [kind, setKind] = useState(() => kindOf(keys, props.entity));
  // What was set for a kind comes back with it, so that trying another loses nothing.
  const [earlier] = useState(() => new Map<FieldKind, typeof keys>());

  function choose(chosen: FieldKind): void {
    earlier.set(kind, keys);
    const blank = Object.fromEntries(Object.keys(keys).map((key) => [key, undefined]));
    const known = earlier.get(chosen);
    setKind(chosen);
    onChange(
      known
        ? { ...blank, ...known, label: keys.label, help: keys.help }
        : withLikelyTarget(app, props.label, withKind(keys, chosen.preset(app, keys))),
    );
  }

  return (
    <>
      <KindPicker
        kinds={isInput ? inputKinds(app) : FIELD_KINDS}
        kind={kind}
        onChange={choose}
        open={picksType !== false}
        autoFocus={picksType === 'focus'}
      />
      {children}
      <KindOptions key={kind.name} kind={kind} {...props} onKind={(name) => choose(kindNamed(name))} />
    </>
  );
}

import { createContext, use, type ComponentType, type ReactNode } from 'react';
import type { Test, TextClause } from '../../core/conditions/model.ts';
import type { Vocabulary } from '../../core/conditions/vocabulary.ts';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import type { FieldValue } from '../../core/protocol/records.ts';

export interface TextInputProps {
  vocabulary: Vocabulary;
  label: string;
  text: string;
  /** What the text must give. Left out for a whole condition. */
  field?: FieldSpec;
  /** Whether a value of any type will do, whatever `field` says. */
  takesAny?: boolean;
  onChange: (text: string) => void;
}

export interface NewConstantProps {
  field: FieldSpec;
  /** What has been typed in its place so far. */
  value: FieldValue;
  /** Gets its name, or null if none was made. */
  onDone: (name: string | null) => void;
}

type Position = (values: { position: string }) => string;

/** What differs between a table's filters and the builder's conditions. */
export interface SentenceSettings {
  words: Record<'field' | 'operator' | 'value' | 'remove', Position> & Record<'add' | 'match', string>;
  /** Keeps lists of options inside a popover, so that a click on one is no click outside. */
  inPanel?: boolean;
  /** What a new row starts as. Default: a blank one. */
  newTest?: () => Test;
  /** The editor of a formula, which only the builder has. */
  renderText?: (props: TextInputProps) => ReactNode;
  /** The entry and the form that make a fixed value on the spot, which only the builder has. */
  newConstant?: {
    label: string;
    suits: (field: FieldSpec) => boolean;
    Form: ComponentType<NewConstantProps>;
  };
  /** Stands for a clause that is no sentence, where that cannot be edited. */
  describeText?: (clause: TextClause) => string;
  /** Is called with the reason why typed text is not a valid value, since the control may be unmounted by then. */
  onFault?: (fault: string) => void;
}

export const SentenceContext = createContext<SentenceSettings | null>(null);

export const useSentenceSettings = (): SentenceSettings => use(SentenceContext)!;

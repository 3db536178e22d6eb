import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { RefScope } from '../api/records.ts';
import type { Field } from '../model/app.ts';
import type { CellValue } from '../model/values.ts';

/** What a control holds. It is plain data, so that a draft can be kept and brought back. */
export interface Entry extends CellValue {
  /** The text as typed, while it differs from how the value is written. */
  typed?: string;
  /** Why the typed text is not a valid value. */
  fault?: string;
  /** For an action's input that takes several values, the entry of each. */
  items?: Entry[];
}

export const NO_ENTRY: Entry = { value: null };

/** What surrounds a control: a label above it in a form, or only a name in a table's cell. */
export interface Frame {
  label?: string;
  'aria-label'?: string;
  description?: string;
  error?: string;
  required?: boolean;
  'data-autofocus'?: boolean;
}

/** Where a form has a decimal's currency or unit: in this entry or, with a `rest`, in the record that it links to. */
export interface MeasureSource {
  field: Field;
  entry: Entry | undefined;
  rest: string;
}

export interface ControlProps {
  field: Field;
  entry: Entry;
  frame: Frame;
  onChange: (entry: Entry) => void;
  /** Keeps a list of options inside the control's own panel, so that a click on it is not a click outside. */
  inPanel?: boolean;
  /** For a ref that limits what may be chosen. A filter leaves it out, and offers every record. */
  scope?: RefScope;
  measure?: MeasureSource;
}

export interface ViewProps {
  field: Field;
  /** Never blank. */
  cell: CellValue;
  /** Whether links take part in the Tab order; a grid moves by its cells. */
  tabIndex?: number;
}

/** How one type of field looks and is edited. Its other traits are in `core/fields/types`. */
export interface FieldUi {
  icon: LucideIcon;
  /** A comfortable width for a control, in pixels. */
  width: number;
  /** Whether a column of it makes use of spare room. */
  stretches?: boolean;
  /** Whether its own control takes a field that is `multiple`. */
  holdsSeveral?: boolean;
  /** Whether its control takes a whole row where two would fit, as in a line on a phone. */
  wide?: boolean;
  /** Whether the editor of the app offers to make it unique. */
  offersUnique?: boolean;
  /** Left out where the value alone gives the text. */
  text?(cell: CellValue, field: Field): string;
  /** Left out where the text is all there is to show. */
  View?: ComponentType<ViewProps>;
  Control: ComponentType<ControlProps>;
}

export function asText(value: FieldValue): string {
  return value === null ? '' : String(value);
}

export function asList(value: FieldValue): string[] {
  if (Array.isArray(value)) return value;
  return value === null ? [] : [String(value)];
}

/** One value of a field that takes several. */
export function oneOf(field: Field): Field {
  return { ...field, multiple: false, required: false };
}

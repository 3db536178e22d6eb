import { Overflow } from '../../core/expression/values.ts';

// SQLite takes no more parameters.
const MOST_PARAMETERS = 32_766;
const MOST_CHARACTERS = 2_000_000;

export const tooComplex = (): Overflow => new Overflow('statement');

/** Stands for a parameter that is given each time that a compiled statement is used. */
export class ParameterSlot {
  constructor(readonly name: string) {}
}

export type Parameter = string | bigint | boolean | null | (string | null)[] | ParameterSlot;

/** SQL text with its parameters. Values only ever enter as parameters, and names only from a checked definition. */
export class Sql {
  constructor(
    readonly text: string,
    readonly parameters: Parameter[] = [],
  ) {
    if (text.length > MOST_CHARACTERS || parameters.length > MOST_PARAMETERS) throw tooComplex();
  }
}

export function sql(strings: TemplateStringsArray, ...parts: (Sql | Parameter)[]): Sql {
  let text = strings[0] ?? '';
  const parameters: Parameter[] = [];
  parts.forEach((part, index) => {
    if (part instanceof Sql) for (const parameter of part.parameters) parameters.push(parameter);
    else parameters.push(part);
    text += (part instanceof Sql ? part.text : '?') + strings[index + 1];
  });
  return new Sql(text, parameters);
}

export const NOTHING = new Sql('');

export function identifier(name: string): Sql {
  if (!/^\w+$/.test(name)) throw new Error(`Not a usable SQL name: ${name}`);
  return new Sql(`"${name}"`);
}

/** A whole number that the product itself chose, written into the text. */
export function digits(value: number): Sql {
  if (!Number.isSafeInteger(value)) throw new Error(`Not a whole number: ${value}`);
  return new Sql(String(value));
}

export function join(parts: Sql[], separator = ', '): Sql {
  return new Sql(
    parts.map((part) => part.text).join(separator),
    parts.flatMap((part) => part.parameters),
  );
}

export function where(conditions: Sql[]): Sql {
  return conditions.length === 0 ? NOTHING : sql` WHERE ${join(conditions, ' AND ')}`;
}

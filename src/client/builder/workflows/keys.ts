/** Reading and changing the keys of actions and steps as they are written. */
import { asList, textIn } from '../../../core/editing/document.ts';
import { givenEntries, isYamlMap, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';

export const mapIn = (value: YamlValue | undefined): YamlMap => (isYamlMap(value) ? value : {});

export const stepsIn = (value: YamlValue | undefined): YamlMap[] => asList(value).filter(isYamlMap);

export const unlessEmpty = <Value extends YamlMap | YamlValue[]>(value: Value): Value | undefined =>
  Object.values(value).some((item) => item !== undefined) ? value : undefined;

/** An input's keys, also where only its type is written. */
export const inputKeys = (value: YamlValue | undefined): YamlMap =>
  isYamlMap(value) ? value : { type: value };

/** The text of an expression, which the file may also give as null or as a list of expressions. */
export function expressionIn(value: YamlValue | undefined): string {
  if (Array.isArray(value)) return `[${value.map(expressionIn).join(', ')}]`;
  return value === null ? 'null' : textIn(value);
}

const KEYWORDS = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
]);

/** As a person would write it: `null` and `true` have no quotes. */
export const expressionToWrite = (text: string): YamlValue =>
  KEYWORDS.has(text) ? KEYWORDS.get(text)! : text;

/** The fields of the action's own record that its steps set. */
export const fieldsSetBy = (steps: YamlValue | undefined): string[] =>
  stepsIn(steps).flatMap((step) => [
    ...givenEntries(mapIn(step.set)).map(([name]) => name),
    ...fieldsSetBy(step.do),
  ]);

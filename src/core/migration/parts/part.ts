import type { App } from '../../definition/model.ts';
import type { SchemaKey } from '../../definition/schema-keys.ts';
import { keysAt, textIn } from '../../editing/document.ts';
import type { Path } from '../../editing/path.ts';
import type { YamlMap } from '../../editing/write-yaml.ts';
import { joined, prose, type Filling } from '../../handbook/prose.ts';
import { planMessages, type PlanMessages } from '../../messages/topics.ts';
import type { HandbookItem, Prose } from '../../protocol/handbook.ts';

export type PartKind = keyof PlanMessages['parts'];

/** A list of which a change names only the items that come or go. */
export interface ListFact {
  items: string[];
  say: (values: { items: string[]; how: 'all' | 'more' | 'less' }) => string;
}

/** What there is to say about a part, in the handbook's words. A change is told by the sentences that differ. */
export interface Facts {
  main: Filling[];
  /** These are left out where the part is new. */
  minor?: Filling[];
  list?: ListFact;
}

/** Something that a plan names, such as a field, a rule or a screen. */
export interface Part {
  kind: PartKind;
  /** Its name in the file. Rules, grants and tiles have none. */
  name: string | null;
  /** Set for what keeps its identity through a rename. */
  schemaKey?: SchemaKey;
  label: string;
  /** Such as: the field “Due” of Task. */
  phrase: string;
  /** What is written for it, without its children. */
  keys: YamlMap;
  facts: () => Facts;
  children: Part[];
}

/** `was`, `fill` and `map` say how to get to a definition, and are no part of what it means. */
export function ownKeys(app: App, path: Path, ...children: string[]): YamlMap {
  const others = ['was', 'fill', 'map', ...children];
  return Object.fromEntries(Object.entries(keysAt(app, path)).filter(([key]) => !others.includes(key)));
}

/** The sentences for a label and a help text, where the handbook has no place for them. */
export function labelFacts(app: App, { label, help }: YamlMap): Filling[] {
  const { called, explained } = planMessages(app).facts;
  return [
    textIn(label) && called({ label: textIn(label) }),
    textIn(help) && explained({ help: textIn(help) }),
  ];
}

/** An item of the handbook on one line, with the items below it. */
export function onOneLine({ text, items = [] }: HandbookItem): Prose {
  return items.length > 0 ? prose`${text} ${joined(items.map(onOneLine), '; ')}` : text;
}

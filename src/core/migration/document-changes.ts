import type { Plain } from '../definition/model.ts';
import type { Change } from '../protocol/plan.ts';
import type { PlanMessages } from '../messages/topics.ts';
import { describePath } from './describe-path.ts';

export type PlainMap = { [key: string]: Plain };

const pattern = (...paths: string[]): RegExp =>
  new RegExp(`^(${paths.join('|').replaceAll('.', '\\.').replaceAll('*', '[^.]+')})$`);

/** Maps whose keys are names, so that a new key is an addition. An absent map counts as empty. */
const COLLECTIONS = pattern(
  'entities|workflows|rules|roles|screens|calls|constants|errors|entities.*.define',
  'entities.*.fields|entities.*.fields.*.values|workflows.*|workflows.*.*.input',
);
const MAPS_ANYWAY = pattern('entities.user');
const LISTS_OF_MAPS = pattern('rules.*|roles.*.grants');
const GROWING_LISTS = pattern(
  'roles.*.includes|roles.*.grants.(can|fields)|screens.*.(columns|card|fields|roles|tiles|sections.*)|workflows.*.*.from',
);
const LAYOUTS = pattern('screens.*.(columns|card|fields|tiles|sections.*)');
const COLUMNS = pattern('screens.*.columns');
const EXCEPTIONS = pattern('roles.*.grants.except|rules.*.except');
const HARMLESS_KEYS =
  /(\.(label|help|plural|color|inverse)|^app\.purpose|^roles\.[^.]+\.includes|\.sections\.[^.]+)$/;
const SHORTHANDS: [RegExp, string][] = [
  [pattern('entities.*.fields.*|workflows.*.*.input.*'), 'type'],
  [pattern('entities.*.fields.*.values.*'), 'label'],
  [pattern('constants.*'), 'value'],
  [pattern('errors.*'), 'message'],
];

export const isMap = (value: Plain | undefined): value is PlainMap =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const asList = (value: Plain | undefined): Plain[] =>
  Array.isArray(value) ? value : value === null || value === undefined ? [] : [value];
const own = (map: PlainMap, key: string): Plain | undefined =>
  Object.hasOwn(map, key) ? map[key] : undefined;

function show(value: Plain | undefined): string {
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  if (!isMap(value)) return String(value).trim();
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${key}: ${show(item)}`)
    .join(', ')} }`;
}

/** The long form, so that rewriting a shorthand is no change. */
function spelledOut(value: Plain | undefined, path: string): Plain | undefined {
  if (isMap(value)) return value;
  if (COLLECTIONS.test(path) || MAPS_ANYWAY.test(path))
    return Object.fromEntries(asList(value).map((item) => [show(item), null]));
  const key = SHORTHANDS.find(([where]) => where.test(path))?.[1];
  return key && value !== undefined && value !== null ? { [key]: value } : value;
}

class DocumentComparison {
  constructor(
    private readonly newMembers: ReadonlySet<string>,
    private readonly messages: PlanMessages,
  ) {}

  private place(path: string): string {
    return describePath(path, this.messages);
  }

  values(before: Plain | undefined, after: Plain | undefined, path: string, inCollection = false): Change[] {
    const [was, is] = [spelledOut(before, path), spelledOut(after, path)];
    if (LISTS_OF_MAPS.test(path)) return this.listsOfMaps(asList(was), asList(is), path);
    if (was === undefined) {
      const adds =
        inCollection ||
        HARMLESS_KEYS.test(path) ||
        // A screen's columns are written out when a new field would not be among those that it shows by itself.
        (COLUMNS.test(path) && this.onlyNewMembers(asList(is).slice(-1))) ||
        (EXCEPTIONS.test(path) && this.onlyNewMembers(asList(is)));
      return [
        {
          kind: adds ? 'addition' : 'edit',
          description: inCollection
            ? this.messages.adds({ place: this.place(path) })
            : this.messages.sets({ place: this.place(path), value: show(is) }),
        },
      ];
    }
    if (is === undefined)
      return [{ kind: 'removal', description: this.messages.removes({ place: this.place(path) }) }];
    if ((isMap(was) || was === null) && (isMap(is) || is === null))
      return this.maps(was ?? {}, is ?? {}, path);
    const [old, fresh] = [asList(was), asList(is)];
    if (JSON.stringify(old) === JSON.stringify(fresh)) return [];
    const added = fresh.filter((item) => !old.map(show).includes(show(item)));
    const keeps = old.every((item) => fresh.map(show).includes(show(item)));
    const grows = added.length > 0 && keeps;
    if (grows && (GROWING_LISTS.test(path) || (EXCEPTIONS.test(path) && this.onlyNewMembers(added)))) {
      return [
        {
          kind: 'addition',
          description: this.messages.addsTo({ what: added.map(show).join(', '), place: this.place(path) }),
        },
      ];
    }
    return [
      {
        kind: 'edit',
        ...(keeps && LAYOUTS.test(path) && { reorders: true }),
        description: this.messages.changes({ place: this.place(path), from: show(was), to: show(is) }),
      },
    ];
  }

  private onlyNewMembers(names: Plain[]): boolean {
    return names.every((name) => this.newMembers.has(show(name)));
  }

  private maps(before: PlainMap, after: PlainMap, path: string): Change[] {
    return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((key) => {
      const inner = [path, key.replaceAll('.', '·')].filter(Boolean).join('.');
      return this.values(own(before, key), own(after, key), inner, COLLECTIONS.test(path));
    });
  }

  /** A removed item and a new one that differ in only one key count as one changed item. */
  private reworded(item: Plain, unpaired: Set<Plain>, path: string): Change[] | null {
    const isLike = (other: Plain): boolean =>
      Object.keys(item as PlainMap).some((key) => own(other as PlainMap, key) !== undefined) &&
      this.maps(item as PlainMap, other as PlainMap, path).length === 1;
    const successor = [...unpaired].find(isLike);
    if (successor === undefined) return null;
    unpaired.delete(successor);
    return [
      {
        kind: 'edit',
        description: this.messages.changesIn({
          from: show(item),
          to: show(successor),
          place: this.place(path),
        }),
      },
    ];
  }

  /** Rules and grants have no names, so each old one is paired with the new one that is the same, or only has more. */
  private listsOfMaps(before: Plain[], after: Plain[], path: string): Change[] {
    const unpaired = new Set(after);
    const pairUp = (item: Plain, fits: (changes: Change[]) => boolean): Change[] | null => {
      for (const candidate of unpaired) {
        const changes = this.maps(item as PlainMap, candidate as PlainMap, path);
        if (!fits(changes)) continue;
        unpaired.delete(candidate);
        return changes;
      }
      return null;
    };
    const changed = before.filter((item) => !pairUp(item, (changes) => changes.length === 0));
    const ofOld = changed.flatMap(
      (item): Change[] =>
        pairUp(item, (changes) => changes.every(({ kind }) => kind === 'addition')) ??
        this.reworded(item, unpaired, path) ?? [
          {
            kind: 'removal',
            description: this.messages.removesFrom({ what: show(item), place: this.place(path) }),
          },
        ],
    );
    return [
      ...ofOld,
      ...[...unpaired].map((item): Change => ({
        kind: 'addition',
        description: this.messages.addsTo({ what: show(item), place: this.place(path) }),
      })),
    ];
  }
}

/** How two definitions differ as documents. `newMembers` names the fields and lists that only the later one has. */
export function documentChanges(
  before: Plain,
  after: Plain,
  newMembers: ReadonlySet<string>,
  messages: PlanMessages,
): Change[] {
  return new DocumentComparison(newMembers, messages).values(before, after, '');
}

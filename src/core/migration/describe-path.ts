import type { PlanMessages } from '../messages/topics.ts';

/** The pattern of each kind of place in the file, the narrowest first. */
const PLACES: [keyof PlanMessages['places'], string][] = [
  ['value', 'entities.*.fields.*.values.*'],
  ['field', 'entities.*.fields.*'],
  ['define', 'entities.*.define.*'],
  ['entity', 'entities.*'],
  ['input', 'workflows.*.*.input.*'],
  ['action', 'workflows.*.*'],
  ['actions', 'workflows.*'],
  ['rules', 'rules.*'],
  ['grants', 'roles.*.grants'],
  ['role', 'roles.*'],
  ['screen', 'screens.*'],
  ['call', 'calls.*'],
  ['error', 'errors.*'],
  ['constant', 'constants.*'],
  ['app', 'app'],
];

/** A place in the file, such as `entities.task.fields.due.required`, in words. */
export function describePath(path: string, { places, keyOf }: PlanMessages): string {
  for (const [kind, pattern] of PLACES) {
    const source = `^${pattern.replaceAll('.', '\\.').replaceAll('*', '([^.]+)')}(?=\\.|$)`;
    const [start, first = '', second = '', third = ''] = new RegExp(source).exec(path) ?? [];
    if (start === undefined) continue;
    const message = places[kind];
    const place = (typeof message === 'string' ? message : message({ first, second, third }))
      .replace(/ +(?=\.|$)/g, '')
      .replaceAll('·', '.');
    const key = path.slice(start.length + 1);
    return key && key !== 'value' && key !== 'message' ? keyOf({ key, place }) : place;
  }
  return path;
}

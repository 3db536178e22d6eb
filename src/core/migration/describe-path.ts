import type { PlanWords } from '../words/topics.ts';
const NAME = '([^.]+)';

/** A place in the file, such as `entities.task.fields.due.required`, in words. */
export function describePath(path: string, { places, keyOf }: PlanWords): string {
  for (const [place, words] of Object.entries(places)) {
    const pattern = new RegExp(`^${place.replaceAll('.', '\\.').replaceAll('*', NAME)}(?=\\.|$)`);
    const start = pattern.exec(path)?.[0];
    if (start === undefined) continue;
    const thing = start
      .replace(pattern, words)
      .replace(/ +(?=\.|$)/g, '')
      .replaceAll('·', '.');
    const key = path.slice(start.length + 1);
    return key && key !== 'value' && key !== 'message' ? keyOf(key, thing) : thing;
  }
  return path;
}

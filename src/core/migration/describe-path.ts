const NAME = '([^.]+)';

const PLACES: [string, string][] = [
  ['entities.*.fields.*.values.*', 'the value "$3" of $1.$2'],
  ['entities.*.fields.*', 'the field $1.$2'],
  ['entities.*.define.*', 'the define $1.$2'],
  ['entities.*', 'the entity $1'],
  ['workflows.*.*.input.*', 'the input $3 of the action $1.$2'],
  ['workflows.*.*', 'the action $1.$2'],
  ['workflows.*', 'the actions of $1'],
  ['rules.*', 'the rules of $1'],
  ['roles.*.grants', 'the grants of $1'],
  ['roles.*', 'the role $1'],
  ['screens.*', 'the screen $1'],
  ['calls.*', 'the call $1'],
  ['errors.*', 'the error $1'],
  ['constants.*', 'the constant $1'],
  ['app', 'the app'],
];

/** A place in the file, such as `entities.task.fields.due.required`, in words. */
export function describePath(path: string): string {
  for (const [place, words] of PLACES) {
    const pattern = new RegExp(`^${place.replaceAll('.', '\\.').replaceAll('*', NAME)}(?=\\.|$)`);
    const start = pattern.exec(path)?.[0];
    if (start === undefined) continue;
    const thing = start
      .replace(pattern, words)
      .replace(/ +(?=\.|$)/g, '')
      .replaceAll('·', '.');
    const key = path.slice(start.length + 1);
    return key && key !== 'value' && key !== 'message' ? `"${key}" of ${thing}` : thing;
  }
  return path;
}

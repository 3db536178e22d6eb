import type { Action, App, Entity, Field, Grant, Plain, Rule } from './model.ts';

/** The source text of a part of the file. The handbook quotes it where it cannot describe that part in words. */
export class SourceText {
  constructor(private readonly value: Plain | undefined) {}

  /** A number is a position in a list, where a single value counts as a list of one. */
  at(...path: (string | number)[]): SourceText {
    const found = path.reduce<Plain | undefined>((value, step) => {
      if (typeof step === 'number') return (Array.isArray(value) ? value : [value])[step];
      const isMap = typeof value === 'object' && value !== null && Object.hasOwn(value, step);
      return isMap ? (value as Record<string, Plain>)[step] : undefined;
    }, this.value);
    return new SourceText(found);
  }

  get keys(): string[] {
    return typeof this.value === 'object' && this.value !== null ? Object.keys(this.value) : [];
  }

  /** On one line; empty where nothing is written, or a map is. */
  get text(): string {
    const { value } = this;
    if (Array.isArray(value)) return `[${value.map((item) => new SourceText(item).text).join(', ')}]`;
    return value === undefined || typeof value === 'object'
      ? ''
      : String(value)
          .replace(/\s*\n\s*/g, ' ')
          .trim();
  }
}

export const appSource = (app: App): SourceText => new SourceText(app.document);

export function fieldSource(app: App, { entity, name }: Field): SourceText {
  return appSource(app).at('entities', entity.name, 'fields', name);
}

export function actionSource(app: App, { entity, name }: Action): SourceText {
  return appSource(app).at('workflows', entity.name, name);
}

export function ruleSource(app: App, entity: Entity, rule: Rule): SourceText {
  return appSource(app).at(
    'rules',
    entity.name,
    entity.rules.filter(({ line }) => line !== null).indexOf(rule),
  );
}

/** For a line's grant, the parent's that it stands for. */
export function grantSource(app: App, { written }: Grant): SourceText {
  if (!written) return new SourceText(undefined);
  return appSource(app).at('roles', written.role, 'grants', written.position);
}

import type { Entity, Field } from '../../../core/definition/model.ts';
import { asText, path, self } from '../../../core/expression/build.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { withoutOuterSpaces } from '../../../core/values/read-value.ts';
import { looseText } from '../../../sheets/values/cell-reader.ts';
import { filesWithIds } from '../../db/stores/files.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

/** The names of all records are held in memory, so a longer text is not taken for one. */
const LONGEST_NAME = 1000;

const asName = (value: FieldValue | undefined): string =>
  typeof value === 'string' && value.length <= LONGEST_NAME ? value : '';
const folded = (name: string): string => name.trim().toLowerCase();

/** Each record's id, and its key and title as text. */
async function* namesOf(
  analysis: ImpactAnalysis,
  entity: Entity,
  trash?: 'too',
): AsyncGenerator<{ id: string; key: string; title: string }[]> {
  const extras = [asText(path(entity, [entity.key])), asText(self(entity))];
  for await (const page of analysis.pages({ entity, fields: [], extras, trash }))
    yield page.map(({ row, extras: [key, title] }) => ({
      id: row.id as string,
      key: asName(key),
      title: asName(title),
    }));
}

/** Finds the one record that has a text as its id, its key or else its title. As in an import, the exact spelling comes first. */
export async function recordFinder(
  analysis: ImpactAnalysis,
  entity: Entity,
): Promise<(text: string) => string | undefined> {
  const indexes = [withoutOuterSpaces, looseText].flatMap((spell) =>
    (['key', 'title'] as const).map((part) => ({ spell, part, ids: new Map<string, string | null>() })),
  );
  for await (const page of namesOf(analysis, entity)) {
    for (const record of page) {
      indexes[0]!.ids.set(record.id, record.id);
      for (const { spell, part, ids } of indexes) {
        const name = spell(record[part]);
        if (name !== '') ids.set(name, ids.has(name) && ids.get(name) !== record.id ? null : record.id);
      }
    }
  }
  return (text) => {
    const index = indexes.find(({ spell, ids }) => ids.has(spell(text)));
    return index?.ids.get(index.spell(text)) ?? undefined;
  };
}

/** The texts that stand in for the ids in a ref or a file field, once it no longer links to those records or files. */
export class LinkNames {
  private readonly names = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly analysis: ImpactAnalysis,
    private readonly from: Field,
  ) {}

  /**
   * A record is named by its title or, without one, by its key. Records in the trash count, since they may be
   * restored.
   */
  async loadRecords(): Promise<void> {
    const { target } = this.from;
    if (!target) return;
    for await (const page of namesOf(this.analysis, target, 'too')) {
      for (const { id, key, title } of page) {
        const name = title.trim() === '' && !target.key.system ? key : title;
        if (name.trim() === '') continue;
        this.names.set(id, name);
        this.counts.set(folded(name), (this.counts.get(folded(name)) ?? 0) + 1);
      }
    }
  }

  /** Files are looked up for one page of records at a time. */
  async loadFiles(ids: string[]): Promise<void> {
    if (!isFile(this.from)) return;
    this.names.clear();
    for (const [id, { file }] of await filesWithIds(this.analysis.connection, ids))
      this.names.set(id, file.name);
  }

  nameOf(id: string): string | undefined {
    return this.names.get(id);
  }

  /** Whether the name identifies its record as the link did. A file's name never does. */
  identifies(name: string): boolean {
    return this.counts.get(folded(name)) === 1;
  }
}

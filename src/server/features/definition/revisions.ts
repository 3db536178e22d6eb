import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Limits } from '../../../core/limits.ts';
import { inLanguage, languageOf } from '../../../core/messages/languages.ts';
import { compareDefinitions } from '../../../core/migration/compare.ts';
import { originsByRenameMap } from '../../../core/migration/rename-map.ts';
import type { Change, Revision } from '../../../core/protocol/plan.ts';
import type { Database } from '../../db/database.ts';
import { listRevisions, renameMapsAfter, sourceOfRevision } from '../../db/stores/definitions.ts';

/** Wording a revision again means loading it, so older ones keep the words that they were stored with. */
const MOST_REWORDED = 50;

/** The applied revisions, with their changes in the reader's language. */
export class RevisionList {
  /** By language and revision. A revision never changes. */
  private readonly reworded = new Map<string, Change[]>();

  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
  ) {}

  /** Newest first. Without a language, each is as it was stored. */
  async read(language?: string): Promise<Revision[]> {
    const stored = await this.database.lookUp(listRevisions);
    const apps = new Map<number, App | null>();
    const revisions: Revision[] = [];
    for (const { language: storedIn, ...revision } of stored) {
      const isForeign = language !== undefined && storedIn !== languageOf(language);
      if (isForeign && revision.revision > 1 && revisions.length < MOST_REWORDED) {
        const key = `${language} ${revision.revision}`;
        revision.changes = this.reworded.get(key) ?? (await this.reword(revision, language, apps));
        this.reworded.set(key, revision.changes);
      }
      revisions.push(revision);
    }
    return revisions;
  }

  private async reword(
    { revision, changes }: Revision,
    language: string,
    apps: Map<number, App | null>,
  ): Promise<Change[]> {
    const { database, limits } = this;
    for (const number of [revision - 1, revision].filter((one) => !apps.has(one))) {
      await yieldToOthers();
      const source = await database.lookUp((connection) => sourceOfRevision(connection, number));
      apps.set(number, loadDefinition(source!, limits).app ?? null);
    }
    const [before, after] = [apps.get(revision - 1), apps.get(revision)];
    if (!before || !after) return changes;
    const [renameMap] = await database.lookUp((connection) => renameMapsAfter(connection, revision - 1));
    const origins = originsByRenameMap(before, after, renameMap!);
    return compareDefinitions({ before, after: inLanguage(after, language), origins, limits, since: null })
      .changes;
  }
}

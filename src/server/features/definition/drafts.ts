import QuickLRU from 'quick-lru';
import { ADMIN } from '../../../core/definition/names.ts';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { rolesAfter } from '../../../core/migration/access-questions.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { KeptDraft } from '../../../core/protocol/definition.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import type { Database } from '../../db/database.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { Records } from '../../records/records.ts';
import { deleteDraft, findDraft, storeDraft } from './drafts-store.ts';
import type { DefinitionEditor } from './editor.ts';
import type { DefinitionChanges, Trial } from './service.ts';

const TRIALS_KEPT = 4;

/** Each admin's changes to the definition that are not applied yet. */
export class Drafts {
  /** By revision and text. */
  private readonly trials = new QuickLRU<string, Promise<Trial>>({ maxSize: TRIALS_KEPT });

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly editor: DefinitionEditor,
    private readonly changes: DefinitionChanges,
    private readonly limits: Limits,
  ) {}

  /** A draft that has been applied since is none. */
  async find(adminId: string): Promise<KeptDraft | null> {
    const draft = await this.database.lookUp((connection) => findDraft(connection, adminId));
    if (!draft) return null;
    const { source, applied } = await this.editor.read();
    return draft.text === source && source === applied ? null : draft;
  }

  /** The text may have faults, since it is kept while it is typed. */
  async keep(adminId: string, draft: KeptDraft): Promise<void> {
    if ([draft.text, draft.base.source].some((text) => Buffer.byteLength(text) > this.limits.definitionBytes))
      throw new Refusal('TOO_LARGE', (language) => aboutLimit(this.limits, 'definitionBytes', language));
    await this.database.write((connection) => storeDraft(connection, adminId, draft));
  }

  discard(adminId: string): Promise<void> {
    return this.database.write((connection) => deleteDraft(connection, adminId));
  }

  /** The records as they would be under an admin's draft, and a person with the roles that they would have there. */
  async tryAs(adminId: string, person: Me, moreRoles: string[] = []): Promise<{ records: Records; me: Me }> {
    const { records, migration } = await this.trialOf(adminId);
    const roles = [...new Set([...rolesAfter(migration, person.roles), ...moreRoles])];
    const unknown = roles.find((role) => role !== ADMIN && !records.app.roles.has(role));
    if (unknown !== undefined)
      throw invalid([{ code: 'BAD_VALUE', field: 'roles', message: `The draft has no role "${unknown}".` }]);
    return { records, me: { ...person, roles } };
  }

  /** An admin who keeps no draft tries app.yaml as it stands. */
  private async trialOf(adminId: string): Promise<Trial> {
    const kept = await this.database.lookUp((connection) => findDraft(connection, adminId));
    const text = kept?.text ?? (await this.editor.read()).source;
    const { revision } = await this.definitions.current();
    const key = `${revision} ${text}`;
    const trial = this.trials.get(key) ?? this.changes.trial(this.editor.loadEdited(text), revision);
    this.trials.set(key, trial);
    return trial.catch((error: unknown) => {
      this.trials.delete(key);
      throw error;
    });
  }
}

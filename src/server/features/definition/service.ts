import { newWarnings } from '../../../core/analysis/analyse.ts';
import type { App, Field } from '../../../core/definition/model.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { Overflow } from '../../../core/expression/values.ts';
import type { Limits } from '../../../core/limits.ts';
import { compareDefinitions, type Migration } from '../../../core/migration/compare.ts';
import { keepsAll, onlyAdds } from '../../../core/migration/only-adds.ts';
import { originsByLineage, originsByName } from '../../../core/migration/rename-map.ts';
import type { Applied, Finding, Plan, Revision } from '../../../core/protocol/plan.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { aboutOverflow, localized } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { reshape } from '../../db/entities/reshape.ts';
import { needsNoStaging, Staging } from '../../db/entities/staging.ts';
import { KeyedSemaphore } from '../../db/keyed-semaphore.ts';
import {
  revisionWithSource,
  sourceOfRevision,
  storeDefinition,
  renameMapsAfter,
} from '../../db/stores/definitions.ts';
import { followRenames } from './store.ts';
import { advanceSeries } from '../../db/stores/sequences.ts';
import type { Backups } from '../backup/service.ts';
import type { ColumnMigrator } from './column-migrator.ts';
import { loadStored, type Definitions } from '../../records/definitions.ts';
import { Caller, OPERATOR } from '../../records/actor.ts';
import { withTitles } from '../../records/read/picked-titles.ts';
import { Records, type RecordsDatabase } from '../../records/records.ts';
import { StagedSnapshot } from './staged-snapshot.ts';
import { previewOf } from './preview.ts';
import { RevisionList } from './revisions.ts';
import { analyseAccess } from './impact-access.ts';
import { analyseDrops } from './impact-drops.ts';
import { analyseRules } from './impact-rules.ts';
import { analyseValues } from './impact-values.ts';
import { ImpactAnalysis } from './impact-analysis.ts';
import { migrateFeeds } from '../calendar-feeds/service.ts';
import { migrateViews } from '../saved-views/service.ts';
import type { ApplyRequest, Preview, PreviewRequest } from '../../../core/protocol/definition.ts';
import { inLanguage, languageOf } from '../../../core/messages/languages.ts';

export interface ApplyOptions {
  allowDataLoss?: boolean;
  /** Applies a change only if it does nothing but add. That needs no backup. */
  onlyAdditions?: boolean;
  /** Applies any change, and takes a backup unless it does nothing but add. */
  backupIfNeeded?: boolean;
  /**
   * The plan that someone approved. The change is refused if that plan was made from another revision, or
   * showed less data loss.
   */
  approved?: ApplyRequest['approved'];
  by?: string;
  /** Writes records under the new definition, in the change's own transaction. If it throws, nothing is applied. */
  andThen?: (records: Records, connection: Connection) => Promise<unknown>;
  /** The language of the reply. The text that is stored with the revision is in the app's language. */
  language?: string;
}

/** The records as they would be under a definition that is not applied. */
export interface Trial {
  records: Records;
  migration: Migration;
}

class ApplyRolledBack extends Error {
  constructor(readonly outcome: Applied) {
    super();
  }
}

const unchanged = (revision: number): Plan => ({
  revision,
  verdict: 'unchanged',
  changes: [],
  findings: [],
  access: [],
  warnings: [],
  only_adds: false,
});

function verdictOf(findings: Finding[]): Plan['verdict'] {
  const has = (effect: Finding['effect']): boolean => findings.some((finding) => finding.effect === effect);
  return has('blocks') ? 'blocked' : has('loses') ? 'loses_data' : 'ready';
}

/** The fields that any rule, grant or formula could read. */
function fieldsInUse(app: App): Set<Field> {
  const rules = [...app.entities.values()].flatMap((entity) => entity.rules);
  const paired = rules.flatMap((rule) =>
    rule.kind === 'no_overlap'
      ? [...rule.fields, rule.from, rule.to]
      : rule.kind === 'unique'
        ? rule.fields
        : [],
  );
  const lists = [...app.entities.values()].flatMap((entity) => entity.referrers);
  return app.expressions.reduce(
    (found, expression) => fieldsRead(expression, found),
    new Set([...paired, ...lists]),
  );
}

/** Works out the values that change, and points the new definition's entities at their tables as they would be. */
async function stage(
  analysis: ImpactAnalysis,
  staging: Staging,
  isNeeded: (field: Field) => boolean,
): Promise<ColumnMigrator[]> {
  const { tables, newEntities } = analysis.migration;
  const migrators: ColumnMigrator[] = [];
  for (const table of tables) migrators.push(...(await analyseValues(analysis, table, staging, isNeeded)));
  for (const table of tables) await staging.preview(table);
  for (const entity of newEntities) await staging.previewEmpty(entity);
  return migrators;
}

/**
 * Plans and applies changes of the definition. Both run the same impact analysis, so a plan says exactly what
 * applying does.
 */
export class DefinitionChanges {
  private readonly revisionList: RevisionList;
  private readonly stagedPreviews: KeyedSemaphore;

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly backups: Backups,
    private readonly limits: Limits,
  ) {
    this.revisionList = new RevisionList(database, limits);
    const tooLong = localized((messages) => messages.earlierReads);
    this.stagedPreviews = new KeyedSemaphore(1, limits.readSeconds * 1000, tooLong);
  }

  /** Reads one snapshot, changes nothing, and keeps nobody waiting. */
  plan(app: App, language?: string): Promise<Plan> {
    return this.database.withRollback(async (connection) => {
      const { plan, analysis } = await this.analysis(connection, inLanguage(app, language), 'plan');
      if (!analysis || plan.findings.some(({ kind }) => kind === 'fault'))
        return this.withTitles(connection, plan);
      const { migration } = analysis;
      const brought = newWarnings(migration.before, migration.after);
      const only_adds = onlyAdds(migration, plan.findings, brought);
      const byMessage = new Map(brought.map(({ code, say }) => [say(analysis.messages.warnings), code]));
      const warnings = [...byMessage].map(([message, code]) => ({ code, message }));
      const access = await analyseAccess(analysis, only_adds);
      return this.withTitles(connection, { ...plan, warnings, only_adds, access });
    });
  }

  /**
   * Counts under a draft. Most drafts leave the tables as they are, and are read within the time limit of any read.
   * The others are staged as for a plan, one at a time.
   */
  async preview(app: App, request: PreviewRequest & { me: string }): Promise<Preview> {
    const migration = await this.database.lookUp((connection) => this.compare(connection, app));
    const analysisOn = (connection: Connection): ImpactAnalysis =>
      new ImpactAnalysis(connection, migration, new Date());
    if (needsNoStaging(migration))
      return this.database.read((connection) => previewOf(analysisOn(connection), request));
    return this.stagedPreviews.take('', () =>
      this.database.withRollback(async (connection) => {
        const analysis = analysisOn(connection);
        await stage(analysis, new Staging(connection), () => true);
        return previewOf(analysis, request);
      }),
    );
  }

  /** Reads go through the ordinary read path, and writes are refused. `app` must be a private copy. */
  async trial(app: App, revision: number): Promise<Trial> {
    const { database } = this;
    const migration = await database.lookUp((connection) => this.compare(connection, app));
    const source = needsNoStaging(migration)
      ? database
      : new StagedSnapshot(database, (connection) =>
          stage(new ImpactAnalysis(connection, migration, new Date()), new Staging(connection), () => true),
        );
    const refuse = (): Promise<never> =>
      Promise.reject(new Refusal('FORBIDDEN', 'Under a draft, records can only be read.'));
    const readOnly: RecordsDatabase = {
      read: (work, options) => source.read(work, options),
      write: refuse,
      analyse: refuse,
    };
    const records = new Records(readOnly, { ...app, unapplied: migration.renameMap }, revision, this.limits);
    return { records, migration };
  }

  /**
   * Applies the change in one transaction, while other writes wait. The reply has no `access`, which is slow
   * to compute and only in a plan.
   */
  async apply(app: App, options: ApplyOptions = {}): Promise<Applied> {
    const { revision, app: applied } = await this.definitions.current();
    if (applied.source === app.source) return { ...unchanged(revision), applied: false, backup: null };
    try {
      const outcome = await this.database.write((connection) => this.applyWithin(connection, app, options), {
        alone: true,
      });
      await this.database.analyse(outcome.backup ? 'all' : 'grown');
      return outcome;
    } catch (error) {
      if (error instanceof ApplyRolledBack) return error.outcome;
      throw error;
    }
  }

  async revisions(language?: string): Promise<Revision[]> {
    const revisions = await this.revisionList.read(language);
    return language ? this.database.read((connection) => this.withTitles(connection, revisions)) : revisions;
  }

  /** The latest revision that had this very text, or 0. */
  revisionOf(source: string): Promise<number> {
    return this.database.lookUp((connection) => revisionWithSource(connection, source));
  }

  async sourceOf(revision: number): Promise<string> {
    const source = await this.database.lookUp((connection) => sourceOfRevision(connection, revision));
    if (source === undefined)
      throw new Refusal('NOT_FOUND', `There is no revision ${revision}. "ninefold revisions" lists them.`);
    return source;
  }

  private async applyWithin(connection: Connection, app: App, options: ApplyOptions): Promise<Applied> {
    const { allowDataLoss, onlyAdditions, backupIfNeeded, approved, by = null } = options;
    const { plan, staging, migrators } = await this.analysis(
      connection,
      inLanguage(app, options.language),
      onlyAdditions ? 'additions' : 'apply',
    );
    const wasForeseen = ({ effect, kind, subject, count }: Finding): boolean =>
      effect !== 'loses' ||
      approved!.findings.some(
        (seen) => seen.kind === kind && seen.subject === subject && seen.count >= count,
      );
    if (
      approved &&
      plan.verdict !== 'unchanged' &&
      (approved.revision !== plan.revision || !plan.findings.every(wasForeseen))
    )
      throw new Refusal(
        'STALE_VERSION',
        localized((messages) => messages.stalePlan),
      );
    if (!staging || plan.verdict === 'blocked' || (plan.verdict === 'loses_data' && !allowDataLoss))
      throw new ApplyRolledBack({ ...plan, applied: false, backup: null });

    const revision = plan.revision + 1;
    const isSafe = onlyAdditions || (backupIfNeeded && keepsAll(plan.changes));
    const backup = isSafe ? null : await this.backups.beforeChange(connection, `revision-${revision}`);
    const migration = await this.compare(connection, app);
    await reshape(connection, migration, staging);
    await migrateViews(connection, migration);
    await migrateFeeds(connection, migration);
    await followRenames(connection, migration.renameMap, revision);
    for (const { column, counters } of migrators)
      for (const [series, count] of counters) await advanceSeries(connection, column.field, series, count);
    const stored = {
      revision,
      source: app.source,
      applied_at: new Date().toISOString(),
      applied_by: by,
      changes: migration.changes,
      language: languageOf(app.locale),
    };
    await storeDefinition(connection, stored, migration.renameMap);
    if (options.andThen) await this.writeUnder(app, revision, connection, options.andThen);
    return { ...plan, applied: true, backup };
  }

  private async withTitles<Data>(connection: Connection, data: Data): Promise<Data> {
    const { app } = await this.definitions.current(connection);
    return withTitles({ connection, caller: new Caller(app, this.limits, OPERATOR, new Date()) }, data);
  }

  private async writeUnder(
    app: App,
    revision: number,
    connection: Connection,
    work: NonNullable<ApplyOptions['andThen']>,
  ): Promise<void> {
    const inTransaction: RecordsDatabase = {
      read: (reads) => reads(connection),
      write: (writes) => writes(connection),
      // `apply` does this after the commit.
      analyse: () => Promise.resolve(),
    };
    this.database.forgetStatements();
    try {
      await work(new Records(inTransaction, app, revision, this.limits), connection);
    } finally {
      // The tables that they were prepared for may be about to be rolled back.
      this.database.forgetStatements();
    }
  }

  private async compare(connection: Connection, after: App): Promise<Migration> {
    const before = (await this.definitions.current(connection)).app;
    const earlier = await revisionWithSource(connection, after.source);
    const since = earlier ? await renameMapsAfter(connection, earlier) : null;
    const origins = since ? originsByLineage(before, after, since) : originsByName(before, after);
    return compareDefinitions({ before, after, origins, limits: this.limits, since });
  }

  /** The result has no `staging` if there is nothing to apply. */
  private async analysis(
    connection: Connection,
    app: App,
    purpose: 'plan' | 'apply' | 'additions',
  ): Promise<{ plan: Plan; migrators: ColumnMigrator[]; analysis?: ImpactAnalysis; staging?: Staging }> {
    const applied = await this.definitions.current(connection);
    const plan = unchanged(applied.revision);
    const migrators: ColumnMigrator[] = [];
    if (applied.app.source === app.source) return { plan, migrators };
    // A private copy of the definition, since the analysis points its entities at preview views.
    const migration = await this.compare(
      connection,
      inLanguage(loadStored(app.source, this.limits), app.language),
    );
    plan.changes = migration.changes;
    if (purpose === 'additions' && !keepsAll(plan.changes))
      return { plan: { ...plan, verdict: 'blocked' }, migrators };

    const [analysis, staging] = [
      new ImpactAnalysis(connection, migration, new Date()),
      new Staging(connection),
    ];
    const inPlay = fieldsInUse(migration.after);
    try {
      await analyseDrops(analysis);
      migrators.push(...(await stage(analysis, staging, (field) => purpose !== 'plan' || inPlay.has(field))));
      for (const table of migration.tables)
        await analyseRules(analysis, table, purpose === 'plan' ? 'all' : 'invariants');
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
      analysis.report(
        'fault',
        '',
        analysis.messages.overflow({ cause: aboutOverflow(error)(app.language ?? app.locale) }),
      );
    }
    return {
      plan: { ...plan, findings: analysis.findings, verdict: verdictOf(analysis.findings) },
      migrators,
      analysis,
      staging,
    };
  }
}

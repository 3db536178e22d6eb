import { randomBytes } from 'node:crypto';
import { FIRST_ADMIN_PATH } from '../../../core/protocol/constants.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Proposal } from '../../../core/protocol/proposal.ts';
import type { Progress } from '../../../core/protocol/progress.ts';
import type { BlankRequest, Started, StartOffer, StartRequest } from '../../../core/protocol/setup.ts';
import { propose, type Inference } from '../../../sheets/infer/propose.ts';
import { profileFiles } from '../../../sheets/infer/profile-files.ts';
import { OPERATOR } from '../../records/actor.ts';
import { listRecords } from '../../records/read/list.ts';
import { requireDefinition } from '../../app-folder.ts';
import { digest } from '../auth/service.ts';
import { createFromExample, exampleFolder, exampleNames } from './examples.ts';
import type { Instance } from '../../instance.ts';
import type { Settings } from '../../settings.ts';
import {
  appNameOf,
  createBlank,
  createFromSheets,
  knownLocale,
  requireLocale,
  requireTimezone,
} from './new-app.ts';
import { LocalUploads } from '../uploads/service.ts';

/** Whoever holds the link owns all of the uploads. */
export const LINK_HOLDER = 'start';

type ReportProgress = (progress: Progress) => void;
type Make = () => Promise<Omit<Started, 'next'> & { instance: Instance }>;

/** The reply holds the first admin's link and the sample people's passwords, so it is not kept for long. */
const REPEATABLE_MS = 60 * 60_000;

async function giveSamplePasswords({ accounts, definitions }: Instance): Promise<Started['sign_ins']> {
  const records = await definitions.current();
  const { items } = await records.read(OPERATOR, (reader) => listRecords(reader, records.app.user));
  const signIns: Started['sign_ins'] = [];
  for (const { id, name, email, roles } of items) {
    const password = randomBytes(8).toString('hex');
    await accounts.setPassword(OPERATOR, id, password);
    signIns.push({ name: name as string, email: email as string, roles: roles as string[], password });
  }
  return signIns;
}

/** Makes the one app of a folder that has none, for whoever holds its secret. */
export class AppSetup {
  readonly secret = randomBytes(32).toString('base64url');
  readonly uploads: LocalUploads;
  /** The app, once there is one. */
  instance: Instance | null = null;
  private creating: Promise<unknown> | null = null;
  /** The last attempt that came with an Idempotency-Key. It is kept in memory, since it may leave no database. */
  private attempt: { key: string; request: string; started: Promise<Started>; at: number } | null = null;

  constructor(
    private readonly folder: string,
    readonly settings: Settings,
    /** Is called with the path at which the new app continues. */
    private readonly announce: (next: string) => void,
  ) {
    this.uploads = new LocalUploads(settings.limits);
  }

  accepts(secret: string): boolean {
    return digest(secret) === digest(this.secret);
  }

  isRepeat(key: string | null | undefined): boolean {
    const { attempt } = this;
    return attempt !== null && attempt.key === key && performance.now() - attempt.at < REPEATABLE_MS;
  }

  offer(): StartOffer {
    const examples = exampleNames().map((name) => {
      const app = requireDefinition(exampleFolder(name), this.settings.limits);
      return { name, label: app.name, purpose: app.purpose };
    });
    return { name: appNameOf(this.folder), examples };
  }

  async propose(request: StartRequest, report: ReportProgress, language?: string): Promise<Proposal> {
    return (await this.infer(request, report, language)).proposal;
  }

  fromSheets(
    request: StartRequest,
    report: ReportProgress,
    key?: string,
    language?: string,
  ): Promise<Started> {
    return this.createOnce(key, request, async () => {
      const inference = await this.infer(request, report, language);
      const progress = (fraction: number): void => report({ stage: 'loading', fraction });
      const { instance, notices } = await createFromSheets(this.folder, this.settings, inference, progress);
      const tables = inference.proposal.tables.filter(({ include }) => include);
      return {
        instance,
        notices,
        sign_ins: [],
        tables: tables.map(({ entity, plural, rows }) => ({ entity, plural, rows })),
      };
    });
  }

  blank(request: BlankRequest, key?: string): Promise<Started> {
    return this.createOnce(key, request, async () => {
      const instance = await createBlank(this.folder, this.settings, request);
      return { instance, notices: [], tables: [], sign_ins: [] };
    });
  }

  fromExample(name: string, key?: string): Promise<Started> {
    return this.createOnce(key, name, async () => {
      const instance = await createFromExample(this.folder, name, this.settings);
      return { instance, notices: [], tables: [], sign_ins: await giveSamplePasswords(instance) };
    });
  }

  async close(): Promise<void> {
    await this.creating;
    this.uploads.close();
    await this.instance?.close();
  }

  private async infer(
    { uploads, encoding, header_row: headerRow, corrections = {} }: StartRequest,
    report: ReportProgress,
    language: string | undefined,
  ): Promise<Inference> {
    const { limits } = this.settings;
    const name = corrections.name?.trim() || appNameOf(this.folder);
    const timezone = requireTimezone(corrections.timezone);
    const locales = {
      locale: requireLocale(corrections.locale),
      own_locale: knownLocale(corrections.own_locale),
    };
    const files = uploads.map((id) => ({ ...this.uploads.get(LINK_HOLDER, id), language }));
    const filesProfile = await this.uploads.remembering(
      LINK_HOLDER,
      [uploads, encoding, headerRow, language],
      () =>
        profileFiles(files, {
          limits,
          encoding,
          headerRow,
          progress: (fraction) => report({ stage: 'reading', fraction }),
        }),
    );
    return propose(filesProfile, { ...corrections, ...locales, name, timezone, language }, limits);
  }

  /** A repeat gets the reply of the attempt that made the app. After one that failed, it tries anew. */
  private async createOnce(key: string | undefined, asked: unknown, make: Make): Promise<Started> {
    const request = JSON.stringify(asked);
    const earlier = this.isRepeat(key) ? this.attempt : null;
    const first = await earlier?.started.catch(() => null);
    if (first && earlier?.request === request) return first;
    if (this.instance)
      throw new Refusal(
        'IN_USE',
        'The app has been created already. Open the link that "ninefold serve" printed last.',
      );
    if (this.creating) throw new Refusal('IN_USE', 'The app is being created already.');
    const started = this.create(make);
    this.attempt = key ? { key, request, started, at: performance.now() } : null;
    return started;
  }

  private async create(make: Make): Promise<Started> {
    const made = make();
    this.creating = made.catch(() => (this.creating = null));
    const { instance, ...started } = await made;
    this.instance = instance;
    this.uploads.close();
    const { accounts } = instance;
    const next = (await accounts.needsAdmin())
      ? `${FIRST_ADMIN_PATH}#${await accounts.newFirstAdminSecret()}`
      : '/';
    this.announce(next);
    return { ...started, next };
  }
}

import { accessOf, type Access } from '../../core/access/access.ts';
import type { App } from '../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../core/definition/names.ts';
import type { EvalContext } from '../../core/expression/environment.ts';
import { dateAt } from '../../core/expression/time-functions.ts';
import { RecordValue } from '../../core/expression/values.ts';
import type { Limits } from '../../core/limits.ts';
import type { Me } from '../../core/protocol/app-view.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { recordMessages, type RecordMessages } from '../../core/messages/topics.ts';
import type { AccessScope } from '../db/compile/compile.ts';

/** On whose behalf records are read or written. */
export interface Actor {
  me: Me | null;
  roles: string[];
  /** For the product's own messages. Without it, they follow the app's locale. */
  language?: string;
}

export const ANONYMOUS: Actor = { me: null, roles: [] };

/** Whoever runs a command on the server: an admin who is no user. */
export const OPERATOR: Actor = { me: null, roles: [ADMIN] };

/** The OpenID Connect provider, when its groups add a user or change their roles. */
export const PROVIDER: Actor = { me: null, roles: [ADMIN] };

/** A timer holds no role, but what it logs is for admins and so hides nothing. */
export const TIMER: Actor = { me: null, roles: [ADMIN] };

const NO_ROLE: ReadonlySet<string> = new Set([PUBLIC]);

export function actorFor(me: Me, language?: string): Actor {
  return { me, roles: me.roles, language };
}

/** The time is formatted lazily, since most requests never use it. */
class Moment implements EvalContext {
  private instant: string | undefined;
  private day: string | undefined;

  constructor(
    readonly me: RecordValue | null,
    readonly roles: ReadonlySet<string>,
    readonly timezone: string,
    readonly locale: string,
    private readonly at: Date,
  ) {}

  get now(): string {
    return (this.instant ??= this.at.toISOString());
  }

  get today(): string {
    return (this.day ??= dateAt(this.now, this.timezone));
  }
}

/** One actor at one moment in one revision of the app. */
export class Caller {
  readonly access: Access;
  readonly evalContext: EvalContext;
  /** What the caller may read. */
  readonly view: AccessScope;
  /** Ignores grants: all data, as formulas, rules, grants and steps see it. Never answer a caller from it. */
  readonly unrestricted: AccessScope;

  constructor(
    readonly app: App,
    readonly limits: Limits,
    readonly actor: Actor,
    at: Date,
  ) {
    this.access = accessOf(app, actor.roles);
    const roles = actor === TIMER ? NO_ROLE : this.access.roles;
    this.evalContext = new Moment(
      actor.me && new RecordValue(app.user, actor.me.id),
      roles,
      app.timezone,
      app.locale,
      at,
    );
    this.view = { evalContext: this.evalContext, view: this.access };
    this.unrestricted = { evalContext: this.evalContext, view: null };
  }

  get language(): string {
    return this.actor.language ?? this.app.locale;
  }

  get messages(): RecordMessages {
    return recordMessages(this.language);
  }

  /** The word that replaces a hidden value in one of the app's own messages, and so is in the app's language. */
  get hiddenWord(): string {
    return recordMessages(this.app).hidden;
  }

  get isAnonymous(): boolean {
    return this.actor.me === null && !this.access.isAdmin;
  }

  /** Someone who is not signed in is asked to sign in, rather than told no. */
  forbidden(message: string): Refusal {
    return this.isAnonymous
      ? new Refusal('UNAUTHENTICATED', this.messages.signIn)
      : new Refusal('FORBIDDEN', message);
  }
}

import type { App, Entity } from '../../core/definition/model.ts';
import { looksLikeId } from '../../core/fields/ref.ts';
import type { Limits } from '../../core/limits.ts';
import type { Me } from '../../core/protocol/app-view.ts';
import type { PageQuery } from '../../core/protocol/common.ts';
import { badRequest, Refusal } from '../../core/protocol/problems.ts';
import type { Route } from '../../core/protocol/route.ts';
import type { RouteName, Routes } from '../../core/protocol/routes.ts';
import type { Viewing } from '../../core/protocol/viewings.ts';
import type { AccessOrigin } from '../features/access-log/service.ts';
import type { Credential } from '../features/auth/service.ts';
import type { Instance } from '../instance.ts';
import type { Actor, Caller } from '../records/actor.ts';
import { pageSize } from '../records/read/list.ts';
import type { Reader } from '../records/read/reader.ts';
import type { Records } from '../records/records.ts';
import type { IdempotencyKey } from '../records/write/idempotency.ts';
import type { Writer } from '../records/write/writer.ts';
import { signedInUser, type ApiContext } from './context.ts';
import { idempotencyKey, idempotencyKeyFor } from './idempotency-key.ts';
import { countPublicWrites, accessOriginOf } from './identity.ts';
import type { Handler, HandlerInput } from './router.ts';

/**
 * Calls a service's function with a first argument that routes may not hold, as in `read(commentsOf, entity, id, page)`.
 * `Service` has no constraint on purpose: a function that is written in place then gets no type for that argument, and
 * does not compile.
 */
type Through<First> = <Service>(
  service: Service,
  ...rest: Service extends (first: First, ...rest: infer Rest) => unknown ? Rest : never
) => Service extends (...all: never) => infer Result ? Promise<Awaited<Result>> : never;

type AnyService = (...all: unknown[]) => Promise<unknown>;

/** All that the routes of a running app can reach. None of it gives a connection. */
export class AppScope {
  readonly services: Omit<Instance, 'definitions' | 'close'>;
  readonly app: App;
  readonly limits: Limits;
  readonly revision: number;
  readonly actor: Actor;
  readonly me: Me | null;
  readonly credential: Credential | null;
  readonly viewing: Viewing | null;
  private readonly records: Records;
  private named: Entity | undefined;

  constructor(private readonly context: ApiContext) {
    this.services = context.get('instance');
    this.records = context.get('records');
    this.app = this.records.app;
    this.limits = this.records.limits;
    this.revision = this.records.revision;
    this.actor = context.get('actor');
    this.me = this.actor.me;
    this.credential = context.get('credential');
    this.viewing = context.get('viewing');
  }

  get caller(): Caller {
    return this.records.caller(this.actor);
  }

  /** The entity that the path names. */
  get entity(): Entity {
    return (this.named ??= this.records.entity(this.actor, this.context.req.param('entity') ?? ''));
  }

  /** The acting user and their address, for the access log. */
  get source(): AccessOrigin {
    return accessOriginOf(this.context);
  }

  /** Runs a service on one snapshot, as the caller. */
  readonly read = ((service: AnyService, ...rest: unknown[]) =>
    this.records.read(this.actor, (reader) => service(reader, ...rest))) as Through<Reader>;

  /** Runs a service in one transaction, as the caller. */
  readonly write = ((service: AnyService, ...rest: unknown[]) =>
    this.records.write(this.actor, (writer) => service(writer, ...rest))) as Through<Writer>;

  /** Runs a service that opens its own snapshots or transactions. */
  readonly withRecords = ((service: AnyService, ...rest: unknown[]) =>
    service(this.records, ...rest)) as Through<Records>;

  /** The request's key, if it has one. A repeat must have the same method, path and `body`, which must hold no password. */
  readonly idempotencyKey = (body?: unknown): IdempotencyKey | undefined =>
    idempotencyKey(this.context, body);

  /** Like `idempotencyKey`, but a repeat is recognised by `asked` alone. */
  idempotencyKeyFor(asked: unknown): IdempotencyKey | undefined {
    return idempotencyKeyFor(this.context, asked);
  }

  /** Counts further writes against the limit for callers who are not signed in. */
  countPublicWrites(writes: number): Promise<void> {
    return countPublicWrites(this.context, writes);
  }

  /** A page of a list that runs from the newest id to the oldest. */
  readonly pageOfLog = async <Item extends { id: string }>(
    { limit: wanted, after }: PageQuery,
    list: (page: { limit: number; after?: string }) => Promise<Item[]>,
  ): Promise<{ items: Item[]; next: string | null }> => {
    if (after !== undefined && !looksLikeId(after)) throw badRequest('after is not the "next" of a page.');
    const limit = pageSize(this.caller, wanted);
    const found = await list({ limit: limit + 1, after });
    return { items: found.slice(0, limit), next: found.length > limit ? found[limit - 1]!.id : null };
  };
}

/** Refuses a caller whom the route's `access` does not let in. */
export function admitCaller(c: ApiContext, { access }: Route): AppScope {
  const scope = new AppScope(c);
  switch (access) {
    case 'anyone':
      return scope;
    case 'grants':
      // Reading `entity` throws if the caller may not know of it.
      if (c.req.param('entity') !== undefined) void scope.entity;
      return scope;
    case 'user':
      signedInUser(scope);
      return scope;
    case 'token':
      if (scope.credential?.kind === 'token') return scope;
      throw new Refusal('UNAUTHENTICATED', 'Send an API token as "Authorization: Bearer TOKEN".');
    case 'setup':
      throw new Refusal('NOT_FOUND', 'The app has been set up already.');
    default:
      if (scope.caller.access.isAdmin) return scope;
      throw scope.caller.forbidden(`Only an admin may ${access.admin}.`);
  }
}

type ScopeOf<Name extends RouteName> = Routes[Name]['access'] extends 'anyone' | 'grants'
  ? AppScope
  : AppScope & { me: Me; credential: Credential };

export type AppRequest<Name extends RouteName> = ScopeOf<Name> & HandlerInput<Name>;

/** A handler for each of a feature's routes, as in `Handlers<typeof commentRoutes>`. */
export type Handlers<Declared> = { [Name in keyof Declared & RouteName]: Handler<Name, ScopeOf<Name>> };

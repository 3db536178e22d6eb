import type { Me } from '../../../core/protocol/app-view.ts';
import type { ApiToken, NewApiToken } from '../../../core/protocol/auth.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized, recordMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { removeSecret, secretsOf, type StoredSecret } from '../../db/stores/credentials.ts';
import { withIdempotencyKey, writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import { COMMAND_LINE, logAccess, type AccessOrigin } from '../access-log/service.ts';
import { issueSecret, liveSecret, replaceSecret } from './secrets.ts';
import type { Credential } from './sign-ins.ts';

interface TokenRequest {
  /** Looked up again, since a caller can hold a request open until after a reset or a deactivation. */
  credential?: Credential;
  key?: IdempotencyKey;
}

const described = ({ id, name, createdAt }: StoredSecret): ApiToken => ({
  id,
  name: name ?? '',
  created_at: createdAt,
});

async function requireToken(connection: Connection, user: Me, id: string): Promise<StoredSecret> {
  const token = (await secretsOf(connection, 'token', user.id)).find((candidate) => candidate.id === id);
  if (token) return token;
  throw new Refusal(
    'NOT_FOUND',
    localized((messages) => messages.noToken),
  );
}

async function remove(
  connection: Connection,
  user: Me,
  token: StoredSecret,
  source: AccessOrigin,
): Promise<void> {
  await removeSecret(connection, token);
  await logAccess(connection, 'token_revoked', user, source, { token: described(token).name });
}

/** API tokens. A token has the grants that its user has at the time of each request. */
export class Tokens {
  constructor(private readonly database: Database) {}

  /** The secret is never stored, so a repeat, whose sender did not get it, gives the same token a new one. */
  create(
    user: Me,
    name: string,
    source: AccessOrigin = COMMAND_LINE,
    { credential, key }: TokenRequest = {},
  ): Promise<NewApiToken> {
    return this.database.write(async (connection) => {
      if (credential && !(await liveSecret(connection, credential.kind, credential.secret)))
        throw new Refusal('UNAUTHENTICATED', (locale) => recordMessages(locale).signIn);
      const issue = async (): Promise<NewApiToken> => {
        const issued = await issueSecret(connection, 'token', user.id, { name });
        await logAccess(connection, 'token_created', user, source, { token: name });
        return { ...described(issued), token: issued.secret };
      };
      return withIdempotencyKey(connection, key, issue, {
        keep: ({ id }) => id,
        async answer(id) {
          const token = await requireToken(connection, user, id);
          return { ...described(token), token: await replaceSecret(connection, token) };
        },
      });
    });
  }

  async list(user: Me): Promise<ApiToken[]> {
    return (await this.database.lookUp((connection) => secretsOf(connection, 'token', user.id))).map(
      described,
    );
  }

  revoke(user: Me, id: string, source: AccessOrigin, key?: IdempotencyKey): Promise<void> {
    return writeOnce(this.database, key, async (connection) =>
      remove(connection, user, await requireToken(connection, user, id), source),
    );
  }

  /** Returns how many tokens were revoked. */
  revokeAll(user: Me, source: AccessOrigin): Promise<number> {
    return this.database.write(async (connection) => {
      const tokens = await secretsOf(connection, 'token', user.id);
      for (const token of tokens) await remove(connection, user, token, source);
      return tokens.length;
    });
  }
}

import type { Me } from '../../../core/protocol/app-view.ts';
import type { ApiToken, NewApiToken } from '../../../core/protocol/auth.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { said } from '../../../core/words/topics.ts';
import type { Database } from '../../db/database.ts';
import { removeSecret, secretsOf, type StoredSecret } from '../../db/stores/credentials.ts';
import { COMMAND_LINE, logAccess, type Source } from './access-log.ts';
import { issueSecret } from './secrets.ts';

const described = ({ id, name, createdAt }: StoredSecret): ApiToken => ({
  id,
  name: name ?? '',
  created_at: createdAt,
});

/** API tokens. One has its user's grants, as they are at each request. */
export class Tokens {
  constructor(private readonly database: Database) {}

  create(me: Me, name: string, source: Source = COMMAND_LINE): Promise<NewApiToken> {
    return this.database.write(async (connection) => {
      const issued = await issueSecret(connection, 'token', me.id, { name });
      await logAccess(connection, 'token_created', me, source, { token: name });
      return { ...described(issued), token: issued.secret };
    });
  }

  async list(me: Me): Promise<ApiToken[]> {
    return (await this.database.lookUp((connection) => secretsOf(connection, 'token', me.id))).map(described);
  }

  revoke(me: Me, id: string, source: Source): Promise<void> {
    return this.database.write(async (connection) => {
      const token = (await secretsOf(connection, 'token', me.id)).find((candidate) => candidate.id === id);
      if (!token)
        throw new Refusal(
          'NOT_FOUND',
          said((words) => words.noToken),
        );
      await removeSecret(connection, token);
      await logAccess(connection, 'token_revoked', me, source, { token: described(token).name });
    });
  }
}

import { looksLikeId } from '../../../core/fields/ref.ts';
import { planMessages } from '../../../core/messages/topics.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { AppliedEdit, ApplyRequest } from '../../../core/protocol/definition.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import type { ChangeProposal, ProposalRequest, ProposedText } from '../../../core/protocol/proposals.ts';
import type { Database } from '../../db/database.ts';
import { sourceOfRevision } from '../../db/stores/definitions.ts';
import { appendToFeed } from '../../db/stores/feed.ts';
import type { Actor } from '../../records/actor.ts';
import { newId } from '../../records/ids.ts';
import type { IdempotencyKey } from '../../records/write/idempotency.ts';
import type { DefinitionEditor } from './editor.ts';
import {
  deleteProposal,
  findProposal,
  listProposals,
  proposalWithText,
  storeProposal,
} from './proposals-store.ts';

const MOST_WAITING = 20;

/** Changes to the definition that wait in the admins' inbox. One is kept until it is applied or declined. */
export class Proposals {
  constructor(
    private readonly database: Database,
    private readonly editor: DefinitionEditor,
  ) {}

  /** A text that waits already is not stored again, so a repeated request is harmless. */
  propose({ summary, revision, source: text }: ProposalRequest, by: Me): Promise<ChangeProposal> {
    const { source } = this.editor.loadEdited(text);
    return this.database.write(async (connection) => {
      const base = await sourceOfRevision(connection, revision);
      if (base === undefined) throw badRequest(`There is no revision ${revision}.`);
      if (base === source) throw badRequest(`This is the text of revision ${revision}, and changes nothing.`);
      const same = await proposalWithText(connection, revision, source);
      if (same) return same;
      if ((await listProposals(connection)).length >= MOST_WAITING)
        throw new Refusal(
          'WRONG_STATE',
          `${MOST_WAITING} proposals wait already. An admin must apply or decline some first.`,
        );
      const proposal = {
        id: newId(),
        author: by.name,
        proposed_at: new Date().toISOString(),
        summary,
        revision,
      };
      await storeProposal(connection, proposal, source);
      await appendToFeed(connection, [{ kind: 'proposal' }]);
      return proposal;
    });
  }

  list(): Promise<ChangeProposal[]> {
    return this.database.lookUp(listProposals);
  }

  async read(id: string): Promise<ProposedText> {
    const found =
      looksLikeId(id) && (await this.database.lookUp((connection) => findProposal(connection, id)));
    if (!found) throw new Refusal('NOT_FOUND', (language) => planMessages(language).proposals.gone);
    return found;
  }

  /** The request has the text that the admin was shown, which may be merged with later changes or mended. */
  async apply(id: string, request: ApplyRequest, by: Actor, key?: IdempotencyKey): Promise<AppliedEdit> {
    const applied = await this.editor.apply(request, by, key, () => this.read(id));
    await this.remove(id);
    return applied;
  }

  /** Removing one that is gone is no fault, since two admins may decline it at once. */
  async remove(id: string): Promise<void> {
    if (!looksLikeId(id)) return;
    await this.database.write(async (connection) => {
      await deleteProposal(connection, id);
      await appendToFeed(connection, [{ kind: 'proposal' }]);
    });
  }
}

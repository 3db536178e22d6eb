import type { Limits } from '../limits.ts';
import type { Applied, Plan } from './plan.ts';

/** `GET /api/definition`. */
export interface DefinitionFile {
  /** The text of app.yaml, or of the applied definition where the file is missing or is no text. */
  source: string;
  /** Changes whenever the file or the applied revision does. */
  digest: string;
  revision: number;
  /** The text of that revision, which differs where the file has changes that were never applied. */
  applied: string;
  writable: boolean;
  limits: Limits;
}

/** `POST /api/definition/apply`. */
export interface ApplyRequest {
  source: string;
  /** Of the file from which the edit began. */
  digest: string;
  approved: Pick<Plan, 'revision' | 'findings'>;
  allow_data_loss?: boolean;
}

export interface AppliedEdit extends Applied {
  /** A copy of what app.yaml held, if that had never been applied. */
  kept: string | null;
  /** Why app.yaml could not be written, although the change is applied. */
  unwritten: string | null;
}

export interface RevisionText {
  revision: number;
  source: string;
}

import { use, useState } from 'react';
import { hiddenMembers } from '../../../core/hidden-members.ts';
import type { Hidden } from '../../../core/protocol/records.ts';
import type { HiddenParams, RecordBody } from '../../api/records.ts';
import { differs } from '../../fields/checks.ts';
import { fitForUrl, useHidden } from '../../fields/use-hidden.ts';
import { PreviewContext } from '../../model/preview.ts';
import { own } from '../../model/values.ts';
import type { FormDraft } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { mustGive, submissionOf } from './submission.ts';

/** Lines that take more of a URL than this are left to the server's own knowledge. */
const LONGEST_LINES = 4000;

/** What a form does about the fields and lists that are hidden. */
export interface HiddenInForm {
  hidden: string[];
  /** Those of them whose entries are not saved. */
  leftOut: string[];
}

/** Which fields and sections a form shows, by their `show_when`. */
export interface Shown extends HiddenInForm {
  /** False until the server has first said. */
  isKnown: boolean;
  hides: (name: string, section: string | null) => boolean;
  /** Shows these until the next save, whatever their conditions say. */
  reveal: (names: string[]) => void;
  conceal: () => void;
  /** Null where the form has no conditions, and so there is nothing to wait for. */
  settled: ((plan: FormPlan, draft: FormDraft) => Promise<HiddenInForm>) | null;
}

/** The entries that the conditions read. One that is not valid yet counts as empty. */
function valuesOf(plan: FormPlan, draft: FormDraft, read: string[]): Record<string, unknown> {
  const { body, faults } = submissionOf(plan, draft);
  const picked = (row: RecordBody, isRead: (name: string) => boolean): [string, unknown][] =>
    Object.entries(row).flatMap(([name, value]) => (isRead(name) ? [[name, fitForUrl(value)]] : []));
  const lists = plan.lists.map(({ list }) => list.name);
  const fields = picked(body, (name) => read.includes(name) && !lists.includes(name)).map(
    ([name, value]) => [name, faults.has(name) ? null : value] as const,
  );
  const lines = lists.flatMap((list) => {
    const rows = (own(body, list) as RecordBody[] | undefined) ?? (plan.id ? undefined : []);
    const values = rows?.map((row) =>
      Object.fromEntries(picked(row, (name) => name === 'id' || read.includes(`${list}.${name}`))),
    );
    return values && read.includes(list) && JSON.stringify(values).length <= LONGEST_LINES
      ? [[list, values] as const]
      : [];
  });
  return Object.fromEntries([...fields, ...lines]);
}

/** An entry is saved although it is hidden if the record cannot do without it, or if the form's link gave it. */
function keptOf({ entity, start }: FormPlan, { record }: FormDraft): string[] {
  return entity.fields.flatMap((field) => {
    const [given, entry] = [own(start.record.edits, field.name), own(record.edits, field.name)];
    return mustGive(record, field) || (given && entry && !differs(field, entry, given)) ? field.name : [];
  });
}

/** On a record's own page, what is being edited stays in sight, so with `keepsAll` nothing is left out. */
export function useShown(plan: FormPlan, draft: FormDraft, keepsAll: boolean): Shown {
  const [revealed, setRevealed] = useState<string[]>([]);
  const { name: entity, shown_by: read, sections } = plan.entity;

  const kept = (of: FormPlan, typed: FormDraft): string[] =>
    keepsAll ? Object.keys(submissionOf(of, typed).body) : [...revealed, ...keptOf(of, typed)];
  const paramsOf = (of: FormPlan, typed: FormDraft): HiddenParams => ({
    record: of.id,
    with: JSON.stringify(valuesOf(of, typed, read!)),
    keep: kept(of, typed)
      .filter((name) => read!.includes(name))
      .join(','),
    sections: sections.some(({ label }) => label !== null),
  });
  function outcome(answer: Hidden, of: FormPlan, typed: FormDraft): HiddenInForm {
    const hidden = hiddenMembers(sections, answer).filter((name) => !revealed.includes(name));
    const saved = hidden.length > 0 ? kept(of, typed) : [];
    return { hidden, leftOut: hidden.filter((name) => !saved.includes(name)) };
  }

  const { hidden: answer, settled } = useHidden(entity, read ? paramsOf(plan, draft) : null);
  const now = {
    fields: answer?.fields ?? [],
    sections: use(PreviewContext)?.hiddenSections ?? answer?.sections ?? [],
  };
  return {
    ...outcome(now, plan, draft),
    isKnown: answer !== undefined,
    hides: (name, section) =>
      !revealed.includes(name) &&
      (now.fields.includes(name) || (section !== null && now.sections.includes(section))),
    reveal: (names) => setRevealed((held) => [...held, ...names]),
    conceal: () => setRevealed([]),
    settled:
      read && !keepsAll ? async (of, typed) => outcome(await settled(paramsOf(of, typed)), of, typed) : null,
  };
}

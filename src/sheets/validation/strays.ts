import { validationMessages } from '../../core/messages/topics.ts';
import type { StrayValidation } from '../../core/protocol/validations.ts';
import { sourceName } from '../read/source.ts';
import { listed } from '../wording.ts';

/** One notice for each sheet and reason. */
export function strayNotices(strays: StrayValidation[], language: string | undefined): string[] {
  const groups = new Map<string, StrayValidation[]>();
  for (const stray of strays) {
    const key = JSON.stringify([stray.file, stray.sheet, stray.reason]);
    groups.set(key, [...(groups.get(key) ?? []), stray]);
  }
  return [...groups.values()].map((group) =>
    validationMessages(language).stray({
      place: sourceName({ ...group[0]!, language }),
      count: group.length,
      cells: listed(
        group.map(({ cells }) => cells),
        group.length,
        language,
      ),
      reason: group[0]!.reason,
    }),
  );
}

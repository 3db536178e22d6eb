import { violationsOf } from './http.ts';

interface SortedRefusal {
  at: (field: string) => string | undefined;
  /** The reasons that belong to none of the form's fields. */
  others: string[];
}

export function sortRefusal(error: Error | null, fields: string[] = []): SortedRefusal {
  const violations = violationsOf(error);
  return {
    at: (field) => violations.find((violation) => violation.field === field)?.message,
    others: violations
      .filter(({ field }) => field === null || !fields.includes(field))
      .map(({ message }) => message),
  };
}

import type { Change, Finding, Plan, Sample } from '../protocol/plan.ts';

const MARKS: Record<Change['kind'], string> = {
  addition: '+',
  removal: '-',
  rename: '>',
  conversion: '~',
  edit: '~',
};

const HEADINGS: Record<Finding['effect'], string> = {
  informs: 'Records',
  loses: 'Data that would be lost',
  blocks: 'Why this cannot be applied',
};

/** Records hold users' text, whose control characters must not reach a terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function describeSample({ id, title, value }: Sample): string {
  const shown = value === undefined ? '' : `: ${JSON.stringify(value).slice(0, 80)}`;
  return `${title ? `${title.slice(0, 60)} (${id})` : id}${shown}`;
}

function linesOf({ kind, description, summary = description, before = [], now = [] }: Change): string[] {
  const isContrast = kind !== 'removal' && before.length > 0;
  const lead = (word: string): string => (isContrast ? `    ${word} ` : '    ');
  return [
    `${MARKS[kind]} ${summary}`,
    ...before.map((text) => lead(now.length > 0 ? 'Before:' : 'No longer:') + text),
    ...now.map((text) => lead('After: ') + text),
  ];
}

function section(
  heading: string,
  items: { message: string; advice?: string; samples?: Sample[] }[],
): string[] {
  const lines = items.flatMap(({ message, advice, samples = [] }) => [
    `  ${message}${advice ? ` ${advice}` : ''}`,
    ...samples.map((sample) => `      ${describeSample(sample)}`),
  ]);
  return lines.length === 0 ? [] : [[heading, ...lines].map(printable).join('\n')];
}

/** A plan as text for a terminal, with the gravest part last. */
export function describePlan({ changes, findings, access, warnings }: Plan): string {
  const withEffect = (effect: Finding['effect']): string[] =>
    section(
      HEADINGS[effect],
      findings.filter((finding) => finding.effect === effect),
    );
  return [
    ...section(
      'Changes',
      changes.flatMap((change) => linesOf(change).map((message) => ({ message }))),
    ),
    ...withEffect('informs'),
    ...section('Access', access),
    ...section('Warnings', warnings),
    ...withEffect('loses'),
    ...withEffect('blocks'),
  ].join('\n\n');
}

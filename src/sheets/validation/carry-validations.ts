/** Makes each column's validation the limits of its field, or a rule. */
import { isBoolean, isInteger, isNumeric } from '../../core/fields/field-types.ts';
import { chainOf, fill, match, printTree, type Tree } from '../../core/formulas/tree.ts';
import { sheetMessages, validationMessages } from '../../core/messages/topics.ts';
import type { Proposal } from '../../core/protocol/proposal.ts';
import type { ProposedRule, ProposedValidation } from '../../core/protocol/validations.ts';
import type { WorkbookFormulas } from '../formulas/carry.ts';
import { firstMisfit } from '../infer/column-type.ts';
import { isMultiple, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { cited } from '../table/spelling.ts';
import { listed, quoted, quotedUpTo } from '../wording.ts';
import { messageText, sourceOf } from './column-validation.ts';
import { FALSE, fieldsIn, joined, TRUE, whereFilled } from './condition.ts';
import { listedFinder } from './declared-type.ts';
import { rowsWhere, type Demand, type NotCarried, type ValidatedColumn } from './demand.ts';
import { boundsDemand, customDemand } from './formula-demand.ts';
import { listDemand } from './list-demand.ts';
import { demandOf, escaped, plainIn, type RulePlace } from './rule-wording.ts';

const LISTED_ROWS = 100;
const QUOTED_LENGTH = 300;
const ASKED_TYPES = { whole: 'decimal', decimal: 'decimal', date: 'date', time: 'time' } as const;

type Place = Omit<RulePlace, 'isTemplate'>;

function demanded(validated: ValidatedColumn): Promise<Demand | NotCarried> | NotCarried {
  const { draft, validation } = validated;
  if (draft.correction.validation === false) return { reason: 'off' };
  if (draft.formula?.carried) return { reason: 'computed' };
  if (validation.type === 'list') return listDemand(validated);
  return validation.type === 'custom' ? customDemand(validated) : boundsDemand(validated);
}

function notCarried(
  { draft, validation }: ValidatedColumn,
  { reason, detail }: NotCarried,
  place: Place,
): ProposedValidation {
  const messages = validationMessages(place.language);
  const asked = ASKED_TYPES[validation.type as keyof typeof ASKED_TYPES];
  const misfit = reason === 'otherType' && asked && firstMisfit(draft, asked);
  const worded = messages.reasons[misfit ? 'misfit' : reason];
  const why =
    typeof worded === 'string' ? worded : worded({ cell: misfit ? cited(misfit, draft.column) : '' });
  const source = sourceOf(validation);
  const said = messages.notCarried({
    label: place.column.label,
    source: quotedUpTo(QUOTED_LENGTH, source).slice(1, -1),
    reason: why,
  });
  return {
    source,
    carried: false,
    reason: detail ?? why,
    is_off: reason === 'off',
    summary: detail ? `${said} ${detail}` : said,
    broken: 0,
    broken_rows: [],
  };
}

/** The `min` and `max` that say the same as the condition, if any do. */
function limitsOf(draft: DraftColumn, condition: Tree): Pick<ProposedValidation, 'min' | 'max'> | undefined {
  const limits: Pick<ProposedValidation, 'min' | 'max'> = {};
  const subject = isNumeric(draft) ? draft.field : `${draft.field}.size()`;
  const step = isNumeric(draft) && !isInteger(draft) ? NaN : 1;
  for (const { op, args } of chainOf('&&', condition)) {
    const bound = args[1]?.op === 'number' && match(subject, args[0]!) ? Number(args[1].name) : NaN;
    const [min, max] = {
      '>=': [bound],
      '>': [bound + step],
      '<=': [undefined, bound],
      '<': [undefined, bound - step],
      '==': [bound, bound],
    }[op] ?? [NaN];
    if (
      [min, max].some(
        (one) => one !== undefined && (Number.isNaN(one) || (step === 1 && !Number.isInteger(one))),
      )
    )
      return undefined;
    if ((min !== undefined && 'min' in limits) || (max !== undefined && 'max' in limits)) return undefined;
    Object.assign(limits, min !== undefined && { min }, max !== undefined && { max });
  }
  return (limits.min ?? -Infinity) <= (limits.max ?? Infinity) ? limits : undefined;
}

/**
 * A spreadsheet tests a value when it is typed, and never an empty cell. Where it ignores blanks, it also lets anything
 * pass while another cell that the validation reads is empty.
 */
function filledFields({ draft, validation }: ValidatedColumn, condition: Tree): string[] {
  const others = draft.parent.columns
    .filter((one) => one !== draft && !isBoolean(one) && !isMultiple(one) && !one.column.holds)
    .map(({ field }) => field);
  return [draft.field, ...(validation.allowsBlank ? fieldsIn(condition, new Set(others)) : [])];
}

/** Null where the condition cannot be worked out for the rows. */
async function rowsBreaking(
  { draft, formulas }: ValidatedColumn,
  when: string[],
  condition: Tree,
): Promise<number[] | null> {
  const breaks = await formulas.evaluate(
    `${when.join(' && ')} && ${printTree(fill('!_1', condition))}`,
    draft.parent,
  );
  if (breaks.length < draft.parent.table.rows) return null;
  return breaks.includes(true) ? rowsWhere(draft.parent, (_, index) => breaks[index] === true) : [];
}

function respelledIn({ column }: DraftColumn): string[] {
  const find = listedFinder(column);
  return [...(column.profile.values?.keys() ?? [])]
    .filter((text) => (find(text) ?? text) !== text)
    .map(quoted);
}

async function carry(validated: ValidatedColumn, place: Place): Promise<ProposedValidation> {
  const { draft, validation } = validated;
  const demand = await demanded(validated);
  if ('reason' in demand) return notCarried(validated, demand, place);
  const filled = filledFields(validated, demand.condition ?? TRUE);
  const condition = joined('&&', [whereFilled(demand.condition ?? TRUE, filled)]);
  if (printTree(condition) === printTree(FALSE)) return notCarried(validated, { reason: 'never' }, place);
  const hasCheck = printTree(condition) !== printTree(TRUE);
  const when = filled.map((field) => `${field} != null`);
  const found = demand.brokenRows ?? (hasCheck ? await rowsBreaking(validated, when, condition) : []);
  const [broken, isMet] = [found ?? [], found?.length === 0];

  function inWords(at: RulePlace): string {
    const { must } = validationMessages(at.language);
    const label = plainIn(at, at.column.label);
    if (demand && 'words' in demand && demand.words) return demand.words(at);
    if (!hasCheck) return validation.type === 'whole' ? must.whole({ label }) : must.ofType({ label });
    const formula = validation.type === 'custom' ? `=${validation.formulas[0]}` : sourceOf(validation);
    return demandOf(condition, at) ?? must.formula({ label, formula: plainIn(at, formula) });
  }

  const [own, warn] = [messageText(validation.error), validation.alert !== 'stop' || undefined];
  const limits = hasCheck && !own && !warn && isMet && !draft.target ? limitsOf(draft, condition) : undefined;
  const message = own ? escaped(own) : inWords({ ...place, language: place.app.locale, isTemplate: true });
  // A record that breaks the rule, now or later, can still be edited in its other fields.
  if (demand.readsMore || !isMet) when.splice(1, 0, `${draft.field} != old.${draft.field}`);
  const isKey = demand.unique?.length === 1 && draft === draft.parent.key && !own;
  const rule: ProposedRule | undefined =
    demand.unique && !isKey
      ? { unique: demand.unique.map(({ field }) => field), message: own ? message : undefined, warn }
      : hasCheck && !limits
        ? { check: printTree(condition), when: when.join(' && '), field: draft.field, message, warn }
        : undefined;

  const messages = validationMessages(place.language);
  const respelled = place.column.values ? respelledIn(draft) : [];
  const rows = sheetMessages(place.language).rows({
    count: broken.length,
    list: listed(broken, broken.length, place.language),
  });
  const summary = [
    inWords({ ...place, isTemplate: false }),
    own &&
      (rule || validation.type === 'list') &&
      messages[rule ? 'says' : 'needsNoMessage']({ message: quotedUpTo(QUOTED_LENGTH, own) }),
    rule && warn && (validation.alert === 'none' ? messages.wasSilent : messages.warns),
    respelled.length > 0 &&
      messages.respelled({ values: listed(respelled, respelled.length, place.language) }),
    broken.length > 0 && messages.broken({ count: broken.length, rows }),
  ];
  return {
    source: sourceOf(validation),
    carried: true,
    reason: null,
    is_off: false,
    summary: summary.filter(Boolean).join(' '),
    broken: broken.length,
    broken_rows: broken.slice(0, LISTED_ROWS),
    ...limits,
    rule,
  };
}

/** Sets `validation` on each of the proposal's columns that has one in its workbook. */
export async function carryValidations(
  proposal: Proposal,
  drafts: DraftTable[],
  formulas: WorkbookFormulas,
): Promise<void> {
  for (const draft of drafts.flatMap(({ columns }) => columns)) {
    const { validation, language } = draft.column;
    if (!validation) continue;
    const table = proposal.tables[draft.parent.id]!;
    const column = table.columns[draft.id]!;
    const validated = { draft, validation, formulas, timezone: proposal.timezone };
    column.validation = await carry(validated, { app: proposal, table, column, language });
  }
}

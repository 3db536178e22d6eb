import { Checkbox, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type {
  ColumnCorrection,
  LinkableTable,
  LinkTarget,
  PlainColumnType,
  ProposedColumn,
  ProposedTable,
} from '../../core/protocol/proposal.ts';
import { FIELD_UIS } from '../fields/registry.tsx';
import { t, typeNames } from '../messages/catalogue.ts';
import { Samples } from '../transfer/findings.tsx';
import { Tag } from '../ui/tag.tsx';
import { NameInput } from './name-input.tsx';
import classes from './proposal.module.css';

interface ColumnRowProps {
  /** By id: the proposed tables, and then those that the app has already. */
  tables: (ProposedTable | LinkableTable)[];
  table: ProposedTable;
  column: ProposedColumn;
  correction: ColumnCorrection;
  onCorrect: (change: ColumnCorrection) => void;
}

interface TypeOption {
  value: string;
  label: string;
  change: ColumnCorrection;
}

function linkValue({ table, column }: LinkTarget, owned = false): string {
  return `${table}.${column}.${owned}`;
}

const TAGS = 'tags';
const UNMENDED = { mends: undefined, rest: undefined };

/** The types that all of the column's values fit, and a link to each table. */
function typeOptions({ tables, table, column }: ColumnRowProps): TypeOption[] {
  const { types, links, link, filled } = column;
  const targets = link && !links.some((one) => linkValue(one) === linkValue(link)) ? [link, ...links] : links;
  const unit = column.currency ?? column.unit;
  const plain = types.map((type) => ({
    value: type,
    label: typeNames[type] + (type === column.type && unit ? ` (${unit})` : ''),
    change: { type, multiple: undefined, link: null, owned: undefined, ...UNMENDED },
  }));
  const tags = {
    value: TAGS,
    label: t.start.tags,
    change: { type: 'choice' as const, multiple: true, link: null, owned: undefined, ...UNMENDED },
  };
  const linked = targets.flatMap((target) => {
    const { id, plural, columns } = tables[target.table]!;
    const hasTwin = targets.some((other) => other !== target && other.table === id);
    const name = hasTwin
      ? t.start.by({ table: plural, column: columns[target.column]?.label ?? t.start.fullName })
      : plural;
    const isCurrent = link !== null && linkValue(link) === linkValue(target);
    // Only a link can become lines, which keeps the list short.
    const isList = isCurrent && column.multiple;
    const mayOwn = isCurrent && !isList && id !== table.id && filled === table.rows && 'rows' in tables[id]!;
    return (mayOwn ? [false, true] : [false]).map((owned) => ({
      value: linkValue(target, owned),
      label: owned
        ? t.start.linesOf({ table: name })
        : (isList ? t.start.linksTo : t.start.linkTo)({ table: name }),
      change: {
        type: undefined,
        link: { table: id, column: target.column },
        owned,
        ...(!isCurrent && UNMENDED),
      },
    }));
  });
  return [...plain, ...(column.may_be_tags ? [tags] : []), ...linked];
}

export function ColumnRow(props: ColumnRowProps): ReactNode {
  const { table, column, correction, onCorrect } = props;
  const { link, filled } = column;
  const { include = column.include, label = column.label } = correction;
  const name = column.header || column.label;
  // A formula's result decides its type.
  const isComputed = column.formula?.carried === true;
  const options = typeOptions(
    isComputed
      ? { ...props, column: { ...column, types: [column.type as PlainColumnType], links: [] } }
      : props,
  );
  const Icon = FIELD_UIS[column.type].icon;
  const remarks = [
    ...(filled > 0 && filled < table.rows ? [t.start.blanks({ count: table.rows - filled })] : []),
    ...column.evidence.filter((text) => !table.notices.some((notice) => notice.endsWith(`${name}: ${text}`))),
  ];
  return (
    <tr data-unused={!include || undefined}>
      <td>
        <Checkbox
          aria-label={t.start.keepColumn({ column: name })}
          checked={include}
          onChange={() => onCorrect({ include: !include })}
        />
      </td>
      <td>
        <div className={classes.named}>
          <NameInput
            aria-label={t.start.nameOf({ column: name })}
            value={label}
            disabled={!include}
            onRename={(given) => onCorrect({ label: given })}
          />
          {include && isComputed && <Tag>{t.start.formula}</Tag>}
          {include && column.field === table.key && <Tag>{t.start.key}</Tag>}
          {include && column.field === table.title && column.field !== table.key && (
            <Tag>{t.start.recordTitle}</Tag>
          )}
        </div>
      </td>
      <td data-link={link ? true : undefined}>
        <Select
          aria-label={t.start.typeOf({ column: name })}
          leftSection={<Icon size={14} />}
          leftSectionPointerEvents="none"
          data={options.map(({ value, label }) => ({ value, label }))}
          allowDeselect={false}
          comboboxProps={{ keepMounted: false }}
          disabled={!include || isComputed}
          value={link ? linkValue(link, link.owned) : column.multiple ? TAGS : column.type}
          onChange={(chosen) => onCorrect(options.find(({ value }) => value === chosen)?.change ?? {})}
        />
      </td>
      <td>
        <Samples values={column.samples} />
        {include && remarks.length > 0 && <small>{remarks.join(' ')}</small>}
      </td>
    </tr>
  );
}

import { Button, Checkbox } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import { use, useEffect, useRef, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { isState } from '../../../core/fields/field-types.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { useRecordPages } from '../../api/queries.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { cellAt, isBlank, titleOf } from '../../model/values.ts';
import { InfiniteScroll } from '../../ui/infinite-scroll.tsx';
import { Failed } from '../../ui/states.tsx';
import { ColorLabels, ruleFor, tinted } from '../listing/color-marks.tsx';
import { BulkBar } from './bulk/deferred-bar.ts';
import { CardSelectionContext, useCardSelection, type CardSelection } from './card-selection.ts';
import classes from './cards.module.css';
import { toggled } from './column-order.ts';
import { RowDialog } from './edits/deferred-dialog.ts';
import { DraftsBar } from './edits/drafts-bar.tsx';
import { GroupLabel } from './group-label.tsx';
import { useGroups, withinGroup, type RowGroup } from './groups.ts';
import { OutlineToggle } from './outline-toggle.tsx';
import type { RowsProps } from './rows-props.ts';
import { TableFooter } from './table-footer.tsx';
import { totalledColumns, totalText } from './totals.ts';
import type { TableState } from './use-table.ts';

const USUAL_DETAILS = 4;
const GROUPS_AT_ONCE = 100;

export function Cards(props: RowsProps): ReactNode {
  const { table, edits } = props;
  const [reviewing, setReviewing] = useState<RecordJson | null>(null);
  const selection = useCardSelection(JSON.stringify([table.selection, table.group?.path]));
  const list = useRef<HTMLDivElement>(null);
  const { can, actions } = table.entity;
  return (
    <>
      <div ref={list} tabIndex={-1} className={classes.cards}>
        <CardSelectionContext value={can.update || can.delete || actions.length > 0 ? selection : null}>
          {table.group ? <GroupedCards {...props} /> : <CardList {...props} group={null} />}
        </CardSelectionContext>
      </div>
      {selection.records && (
        <BulkBar
          edits={edits}
          seen={selection.records}
          onDeselect={selection.deselect}
          onLeave={() => list.current?.focus()}
        />
      )}
      <DraftsBar edits={edits} onReview={setReviewing} />
      {reviewing && <RowDialog edits={edits} record={reviewing} onClose={() => setReviewing(null)} />}
      <TableFooter table={table} />
    </>
  );
}

function GroupedCards(props: RowsProps): ReactNode {
  const app = useApp();
  const { data: groups, error, refetch } = useGroups(props.table, app.locale);
  const [opened, setOpened] = useState<string[]>([]);
  const [most, setMost] = useState(GROUPS_AT_ONCE);
  if (!groups) return error ? <Failed error={error} onRetry={refetch} /> : props.loading;
  if (groups.length === 0) return props.empty;
  return (
    <>
      {groups.slice(0, most).map((group) => {
        const open = opened.includes(group.filter);
        return (
          <section key={group.filter}>
            <button
              className={classes.group}
              aria-expanded={open}
              onClick={() => setOpened(toggled(opened, group.filter))}
            >
              <ChevronRight size={15} />
              <GroupLabel group={group} />
              {totalledColumns(props.table)
                .slice(0, 1)
                .map((column) => (
                  <span key={column.path}>{totalText(group.figures, column, app)}</span>
                ))}
            </button>
            {open && <CardList {...props} group={group} />}
          </section>
        );
      })}
      {groups.length > most && (
        <Button variant="subtle" m="xs" onClick={() => setMost(most + GROUPS_AT_ONCE)}>
          {t.common.showMore}
        </Button>
      )}
    </>
  );
}

function CardList({ table, loading, empty, group }: RowsProps & { group: RowGroup | null }): ReactNode {
  const filter = withinGroup(table.query.filter, group);
  const pages = useRecordPages(table.entity.name, { ...table.query, filter, limit: 30 });
  if (!pages.data) return pages.error ? <Failed error={pages.error} onRetry={pages.refetch} /> : loading;
  if (pages.data.items.length === 0) return empty;
  return (
    <>
      <ul>
        {pages.data.items.map((record) => (
          <Card key={record.id} table={table} record={record} />
        ))}
      </ul>
      <InfiniteScroll pages={pages} />
    </>
  );
}

function CardCheckbox({
  selection,
  record,
  title,
}: {
  selection: CardSelection;
  record: RecordJson;
  title: string;
}): ReactNode {
  const { records, select, deselect, see } = selection;
  const others = records?.filter(({ id }) => id !== record.id) ?? [];
  const ticked = others.length < (records?.length ?? 0);
  useEffect(() => {
    if (ticked) see(record);
  }, [ticked, see, record]);
  // A card that leaves the list, or whose group is folded, is deselected.
  useEffect(() => () => deselect([record.id]), [deselect, record.id]);
  return (
    <label className={classes.tick}>
      <Checkbox
        size="sm"
        aria-label={t.bulk.select({ record: title })}
        checked={ticked}
        onChange={() => select(ticked ? others : [...others, record])}
      />
    </label>
  );
}

function Card({ table, record }: { table: TableState; record: RecordJson }): ReactNode {
  const app = useApp();
  const { entity, columns } = table;
  const selection = use(CardSelectionContext);
  const state = columns.find(({ field }) => isState(field));
  const details = columns
    .filter((column) => column !== state && column.path !== entity.title)
    // In an outline, the card already stands below its parent's.
    .filter(({ path }) => !(record._outline?.depth && path === table.outline?.parent))
    .filter(({ path }) => !isBlank(cellAt(record, path)?.value))
    .slice(0, table.view.columns ? undefined : USUAL_DETAILS);
  return (
    <li>
      {record._outline && table.outline && (
        <OutlineToggle
          outline={table.outline}
          id={record.id}
          title={titleOf(entity, record)}
          place={record._outline}
        />
      )}
      {selection && <CardCheckbox selection={selection} record={record} title={titleOf(entity, record)} />}
      <Link
        href={paths.record(entity.name, record.id)}
        className={classes.card}
        {...tinted(ruleFor(table.colors, record))}
      >
        <div className={classes.top}>
          <strong>{titleOf(entity, record)}</strong>
          {state && <Value field={state.field} cell={cellAt(record, state.path)} />}
        </div>
        <ColorLabels colors={table.colors} record={record} />
        <dl>
          {details.map(({ path, label, field }) => (
            <div key={path}>
              <dt>{label}</dt>
              {/* The whole card is a link, so it can hold no others. */}
              <dd {...tinted(ruleFor(table.colors, record, path))}>
                {field.values ? (
                  <Value field={field} cell={cellAt(record, path)} />
                ) : (
                  textOf(field, cellAt(record, path), app)
                )}
              </dd>
            </div>
          ))}
        </dl>
      </Link>
    </li>
  );
}

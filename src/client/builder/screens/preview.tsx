import { useDebouncedValue } from '@mantine/hooks';
import { Eye, Hourglass, Inbox } from 'lucide-react';
import {
  Fragment,
  useEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
  type RefObject,
} from 'react';
import { unsavedName } from '../../../core/definition/unsaved-conditions.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { givenEntries, isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import { valueKindOf } from '../../../core/fields/field-types.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { CalendarView, ScreenView } from '../../../core/protocol/screens.ts';
import { useFirstPage } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { AppContext, named, useApp } from '../../model/app.ts';
import { PreviewContext } from '../../model/preview.ts';
import { cellAt } from '../../model/values.ts';
import { ScreenPage } from '../../screens/screen-page.tsx';
import { CrashBoundary } from '../../shell/crash-boundary.tsx';
import { deferred } from '../../ui/deferred.tsx';
import { EmptyState, SkeletonRows } from '../../ui/states.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { DraftRecords } from './draft-records.tsx';
import { previewApp, previewScreen } from './preview-model.ts';
import classes from './preview.module.css';
import { nameOf, screenEdits } from './screen-edits.ts';
import { kindOf, type ScreenForm } from './screen-form.ts';

const TYPING_PAUSE_MS = 200;
const PLAIN = { search: '' };

const RecordScreen = deferred(
  async () => (await import('../../screens/record/record-screen.tsx')).RecordScreen,
);

interface Shown {
  form: ScreenForm;
  app: AppView;
  screen: ScreenView | null;
}

/** Null while the form is unfinished. */
function shownFor(running: AppView, draft: Draft, form: ScreenForm): Shown | null {
  try {
    const edited = { ...draft, known: draft.app, app: makeEdit(draft, ...screenEdits(draft, form)) };
    const app = previewApp(running, edited, form.isPublic);
    const screen =
      named(app.screens, nameOf(draft.app, form)) ??
      (form.isImplied && app.screens.find((one) => one.type === 'table' && one.entity === form.entity.name));
    return { form, app, screen: screen ? previewScreen(edited, screen) : null };
  } catch (error) {
    if (error instanceof EditRefused) return null;
    throw error;
  }
}

/** The heading of each tile or section, by all that it shows. */
function headingsIn({ form, app, screen }: Shown): Map<string, string | null> {
  if (screen?.type === 'dashboard')
    return new Map(screen.tiles.map((tile) => [JSON.stringify(tile), tile.label]));
  const sections = kindOf(form) === 'record' ? (named(app.entities, form.entity.name)?.sections ?? []) : [];
  return new Map(sections.flatMap(({ label, items }) => items.map((item) => [`${label} ${item}`, label])));
}

/** Scrolls to the tile or section that has just changed. */
function useFollowing(shown: Shown | null): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  const last = useRef(shown);
  useEffect(() => {
    const before = last.current;
    last.current = shown;
    if (!shown || !before) return;
    const known = headingsIn(before);
    const [, heading] = [...headingsIn(shown)].find(([content]) => !known.has(content)) ?? [];
    const changed = [...frame.current!.querySelectorAll('h2')].findLast(
      ({ textContent }) => textContent === heading,
    );
    changed?.closest('section')?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  return frame;
}

/** The server knows only the saved sections, so the unsaved ones' conditions are tried as if they were colours. */
function RecordPreview({
  entity,
  id,
  form,
}: {
  entity: EntityView;
  id?: string;
  form: ScreenForm;
}): ReactNode {
  const conditional = givenEntries(form.keys.sections as YamlMap).flatMap(([heading, section]) =>
    isYamlMap(section) && section.show_when !== undefined ? { heading, when: textIn(section.show_when) } : [],
  );
  const { data } = useFirstPage(entity.name, {
    fields: 'id',
    filter: id && `id == ${JSON.stringify(id)}`,
    sort: '-updated_at',
    limit: 1,
    colors: conditional.length > 0 ? unsavedName(conditional.map(({ when }) => when)) : undefined,
  });
  const [first] = data?.items ?? [];
  const shown = id ?? first?.id;
  const hiddenSections = conditional.flatMap(({ heading }, at) =>
    first?._colors?.includes(at) === false ? heading : [],
  );
  if (shown)
    return (
      <PreviewContext value={{ ...PLAIN, hiddenSections }}>
        <RecordScreen entity={entity} id={shown} />
      </PreviewContext>
    );
  if (!data) return <SkeletonRows rows={6} />;
  return <EmptyState icon={Inbox} title={t.table.empty(entity)} hint={b.screens.preview.noRecord} />;
}

/** The preview cannot be leafed through, so it opens at the entry that is nearest to today. */
function CalendarPreview({ entity, screen }: { entity: EntityView; screen: CalendarView }): ReactNode {
  const { timezone } = useApp();
  const [now] = useState(Date.now);
  const { from } = screen;
  const isDate = valueKindOf(named(entity.fields, from)!) === 'date';
  const edge = isDate ? 'today' : 'now';
  const query = { screen: screen.name, fields: from, limit: 1 };
  const earlier = useFirstPage(entity.name, { ...query, filter: `${from} < ${edge}`, sort: `-${from}` });
  const later = useFirstPage(entity.name, { ...query, filter: `${from} >= ${edge}`, sort: from });
  if (earlier.isPending || later.isPending) return <SkeletonRows rows={6} />;
  const distance = (start: string): number => Math.abs(Date.parse(start) - now);
  const [nearest] = [earlier, later]
    .flatMap(({ data }) => data?.items ?? [])
    .map((record) => cellAt(record, from)!.value as string)
    .sort((a, z) => distance(a) - distance(z));
  const search = nearest ? `?date=${isDate ? nearest : dateAt(nearest, timezone)}` : '';
  return (
    <PreviewContext value={{ search }}>
      <ScreenPage screen={screen} />
    </PreviewContext>
  );
}

function Content({ form, app, screen, record }: Shown & { record?: string }): ReactNode {
  const words = b.screens.preview;
  const entity = named(app.entities, form.entity.name);
  if (kindOf(form) === 'record' && entity?.can.read)
    return <RecordPreview entity={entity} id={record} form={form} />;
  if (!screen) return <EmptyState icon={Hourglass} title={words.notYet} hint={words.notYetHint} />;
  return screen.type === 'calendar' || screen.type === 'timeline' ? (
    <CalendarPreview entity={entity!} screen={screen} />
  ) : (
    <ScreenPage screen={screen} />
  );
}

/** The screen as it would be, with real records. It is inert, so nothing in it can be changed or followed. */
export function Preview({ form, record }: { form: ScreenForm; record?: string }): ReactNode {
  const [running, draft] = [useApp(), useDefinition()];
  const [paused] = useDebouncedValue(form, TYPING_PAUSE_MS);
  const fresh = useMemo(
    () => shownFor(running, draft, { ...paused, codeName: undefined }),
    [running, draft, paused],
  );
  const [shown, setShown] = useState(fresh);
  if (fresh && fresh !== shown) setShown(fresh);
  const frame = useFollowing(shown);

  const words = b.screens.preview;
  const Records = draft.app.source === draft.applied.source ? Fragment : DraftRecords;
  const { type, entity, by, from } = shown?.form.keys ?? {};
  const columns = shown?.screen?.type === 'table' ? shown.screen.columns.length : 0;
  return (
    <div className={classes.preview}>
      <p role="status">
        <Eye size={14} />
        {!fresh ? words.waiting : fresh.form.isPublic ? words.asGuest : words.asAdmin}
      </p>
      <div ref={frame} role="region" aria-label={words.title} tabIndex={0} data-stale={!fresh || undefined}>
        {shown && (
          <div inert data-kind={kindOf(shown.form)} style={{ '--columns': columns } as CSSProperties}>
            <Records>
              <AppContext value={shown.app}>
                <PreviewContext value={PLAIN}>
                  <CrashBoundary key={JSON.stringify([type, entity, by, from, shown.form.isPublic])}>
                    <Content {...shown} record={record} />
                  </CrashBoundary>
                </PreviewContext>
              </AppContext>
            </Records>
          </div>
        )}
      </div>
    </div>
  );
}

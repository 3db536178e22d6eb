import type { RecordJson, RecordPage } from '../../../../core/protocol/records.ts';
import { recordsApi, type ListQuery, type Position } from '../../../api/records.ts';
import type { Edits } from '../edits/edits.ts';
import { withinGroup, type RowGroup } from '../groups.ts';
import { PAGE_SIZE } from '../limits.ts';
import { Store } from '../store.ts';
import { ADD_LINE, GroupHeading, isRecord, GridLayout, type GridLine, type GridSection } from './layout.ts';
import { outsideView, withoutRow, type ReadList } from './outside-view.ts';
import type { RowSelection } from './row-selection.ts';

const SCROLL_PAUSE = 50;
const MOST_PAGES = 60;
const FIRST_ROWS = 30;
/** How far beyond the rows in view records are loaded. Less among groups, each of which takes a request. */
const AHEAD = { plain: 40, grouped: 4 };

export interface RowSource {
  query: ListQuery;
  /** The path by which the records are grouped. */
  groupedBy: string | null;
  groups: RowGroup[] | null;
}

/** Where each row has gone. Null when the rows are those of another list. */
export type RowMoves = ((row: number) => number | undefined) | null;

const listOf = ({ query, groupedBy }: RowSource): string =>
  JSON.stringify([{ ...query, fields: '', folded: '' }, groupedBy]);

/** The server cuts a page of large records short, and rows are placed by the number of their page. */
async function fullPage(
  entity: string,
  query: ListQuery,
  position: Position,
  signal?: AbortSignal,
): Promise<RecordPage> {
  const page = await recordsApi.list(entity, { ...query, ...position }, signal);
  while (page.next !== null && page.items.length < PAGE_SIZE) {
    const limit = PAGE_SIZE - page.items.length;
    const rest = await recordsApi.list(entity, { ...query, after: page.next, limit }, signal);
    page.items.push(...rest.items);
    page.next = rest.next;
  }
  return page;
}

/** The records behind the grid. A reload replaces all that is in view at once, so that nothing flickers. */
export class GridRows extends Store {
  layout = new GridLayout();
  /** The records by which columns are measured. Null until there is a list. */
  sample: RecordJson[] | null = null;
  error: Error | null = null;
  /** Whether the displayed rows belong to the latest query. */
  current = false;
  /** The ids of records that were added here and do not match the view. They stay visible until the view is left. */
  outside: ReadonlySet<string> = new Set();
  private source: RowSource | null = null;
  private asked: RowSource | null = null;
  /** Unknown until the count comes, which may take longer than the first rows. */
  private total: number | undefined;
  private loading: AbortController | null = null;
  private loaded = Promise.resolve();
  private filling: GridSection[] | null = null;
  private inView = { first: 0, last: FIRST_ROWS };
  private focus = 0;
  private pause: ReturnType<typeof setTimeout> | undefined;
  private readonly fetching = new WeakMap<GridSection, Map<number, Promise<RecordPage>>>();
  private held: { record: RecordJson; moves: boolean; behind?: boolean } | null = null;

  constructor(
    private readonly edits: Edits,
    private readonly rowSelection: RowSelection,
    private readonly onMoves: (moves: RowMoves, before: GridLayout) => void,
  ) {
    super();
  }

  /** Returns a function that stops it. */
  start(): () => void {
    const stop = this.edits.subscribe(() => {
      if (this.edits.added !== this.layout.added)
        this.arrange(this.layout.sections, this.layout.collapsed, (row) => row);
    });
    return () => {
      stop();
      clearTimeout(this.pause);
      this.loading?.abort();
      this.loading = null;
    };
  }

  show(source: RowSource): void {
    const waits = this.loading !== null && this.asked !== null && listOf(this.asked) === listOf(source);
    this.asked = source;
    if (!waits) this.reload();
  }

  /** Reads the same list again, after any reading that is under way. */
  refresh(): Promise<void> {
    if (this.asked) this.show({ ...this.asked });
    return this.loaded;
  }

  /** Sets the total count of the latest query. */
  count(total: number | undefined): void {
    this.total = total;
    const { sections, collapsed } = this.layout;
    const isShown = this.source !== null && this.asked !== null && listOf(this.source) === listOf(this.asked);
    if (isShown && this.lengthen(sections)) this.arrange(sections, collapsed);
  }

  reload(): void {
    const source = this.asked;
    if (!source) return;
    this.loading?.abort();
    const loading = (this.loading = new AbortController());
    this.loaded = this.load(source, loading.signal)
      .catch((error: Error) => {
        if (loading.signal.aborted) return;
        this.error = error;
        this.current = this.source !== null && listOf(this.source) === listOf(source);
        this.changed();
      })
      .then(() => {
        if (this.loading !== loading) return;
        this.loading = null;
        if (this.asked === source) return;
        this.reload();
        return this.loaded;
      });
  }

  /** Loads the rows that have come into view, once the scrolling slows. */
  watch(first: number, last: number): void {
    const jumped = first > this.inView.last || last < this.inView.first;
    this.inView = { first, last };
    if (jumped) clearTimeout(this.pause);
    else if (this.pause) return;
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.fill();
    }, SCROLL_PAUSE);
  }

  /**
   * The cursor's row is always reloaded, even out of view. Moving to another row releases a row that `hold`
   * kept in place.
   */
  focusOn(row: number): void {
    this.focus = row;
    const line = this.layout.at(row);
    if (!(isRecord(line) && this.held && this.edits.idOf(line) === this.edits.idOf(this.held.record)))
      this.releaseHeld();
  }

  /** Keeps a row that is being edited in its place, though its new values would move it or filter it out. */
  hold(record: RecordJson, moves: boolean): void {
    this.held = { ...this.held, record, moves: moves || this.held?.moves === true };
  }

  releaseHeld(): void {
    const behind = this.held?.behind;
    this.held = null;
    if (behind) this.reload();
  }

  toggle({ filter }: RowGroup): void {
    const collapsed = new Set(this.layout.collapsed);
    if (!collapsed.delete(filter)) collapsed.add(filter);
    const shown = this.layout.listedIds();
    this.arrange(this.layout.sections, collapsed);
    const stillShown = this.layout.listedIds();
    this.rowSelection.untick([...shown].filter((id) => !stillShown.has(id)));
    // The group's selected rows may not be loaded.
    if (this.rowSelection.records.size > 0) void this.refresh();
  }

  /** The lines of these rows as they stand now, loading what is missing. */
  async linesAt(rows: number[]): Promise<GridLine[]> {
    const { layout, source } = this;
    const lines: GridLine[] = [];
    for (const row of rows) {
      const place = layout.at(row) ? undefined : layout.placeOf(row);
      if (place && source) await this.page(source, place.section, Math.floor(place.index / PAGE_SIZE));
      lines.push(layout.at(row));
    }
    this.changed();
    return lines;
  }

  private async load(source: RowSource, signal: AbortSignal): Promise<void> {
    const same = this.source !== null && listOf(this.source) === listOf(source);
    const collapsed = this.source?.groupedBy === source.groupedBy ? this.layout.collapsed : new Set<string>();
    const created = this.edits.added.filter((record) => this.edits.idOf(record) !== record.id);
    const total = Math.max(1, same ? this.layout.listedEnd : 0);
    const sections = (source.groups ?? [null]).map((group): GridSection => ({
      group,
      count: group?.count ?? total,
      pages: new Map(),
    }));
    const planned = new GridLayout(sections, collapsed);
    const wanted = same ? this.wanted(planned) : this.wanted(planned, { first: 0, last: FIRST_ROWS }, 0);
    await Promise.all(wanted.map(([section, page]) => this.page(source, section, page, signal)));
    if (signal.aborted) return;
    this.lengthen(sections);
    const list = {
      entity: this.edits.entity.name,
      query: source.query,
      layout: new GridLayout(sections, collapsed),
      signal,
    };
    const outside = await outsideView(list, same ? created.map((record) => this.edits.idOf(record)) : []);
    const listed = new Set(created.filter((record) => !outside.has(this.edits.idOf(record))));
    const unticked = same ? await this.selectedWithoutRow(list, listed) : [];
    if (signal.aborted) return;

    const resized = source.query.fields !== this.source?.query.fields;
    if (resized || !this.sample?.length)
      this.sample = sections
        .flatMap(({ pages }) => [...pages.values()])
        .flatMap(({ items }) => items)
        .slice(0, PAGE_SIZE);
    this.error = null;
    this.current = true;
    if (same && !resized && this.mustWait(new GridLayout(sections, collapsed)))
      return this.renewInPlace(sections);
    this.source = source;
    if (this.held) this.held.behind = false;
    const added = this.edits.added.filter((record) => !listed.has(record));
    this.outside = new Set(outside.keys());
    this.rowSelection.untick(unticked);
    this.arrange(sections, same ? this.layout.collapsed : collapsed, same ? undefined : null, added);
    this.edits.listed([...listed]);
    if (outside.size > 0) this.edits.remember([...outside.values()]);
  }

  /** More rows can be selected while a request runs, so this repeats until every selected row has been checked. */
  private async selectedWithoutRow(list: ReadList, listed: Set<RecordJson>): Promise<string[]> {
    const { edits, rowSelection } = this;
    const known = new Set(
      edits.added.filter((record) => !listed.has(record)).map((record) => edits.idOf(record)),
    );
    const gone: string[] = [];
    for (;;) {
      const ids = [...rowSelection.records.keys()].filter((id) => !known.has(id));
      if (ids.length === 0) return gone;
      for (const id of ids) known.add(id);
      gone.push(...(await withoutRow(list, ids)));
    }
  }

  /**
   * Sets an ungrouped list's length from the count, unless its loaded pages show otherwise. Returns whether
   * the length changed.
   */
  private lengthen([section]: GridSection[]): boolean {
    if (!section || section.group || this.total === undefined) return false;
    const { count, pages } = section;
    if ([...pages.values()].some(({ next }) => next === null)) return false;
    section.count = Math.max(this.total, (Math.max(-1, ...pages.keys()) + 1) * PAGE_SIZE + 1);
    return section.count !== count;
  }

  private mustWait(next: GridLayout): boolean {
    if (!this.held) return false;
    const row = next.rowOf(this.edits.idOf(this.held.record));
    this.held.behind = row !== this.focus && (this.held.moves || row === undefined);
    return this.held.behind;
  }

  private renewInPlace(sections: GridSection[]): void {
    const pagesOf = (some: GridSection[]): RecordPage[] => some.flatMap(({ pages }) => [...pages.values()]);
    const renewed = new Map(
      pagesOf(sections).flatMap(({ items }) => items.map((record) => [record.id, record] as const)),
    );
    for (const page of pagesOf(this.layout.sections))
      page.items = page.items.map((record) => renewed.get(record.id) ?? record);
    this.changed();
  }

  private arrange(
    sections: GridSection[],
    collapsed: ReadonlySet<string>,
    moves?: RowMoves,
    added = this.edits.added,
  ): void {
    const before = this.layout;
    const after = (this.layout = new GridLayout(sections, collapsed, added, this.edits.entity.can.create));
    const byContent = (row: number): number | undefined => {
      const line = before.at(row);
      if (line instanceof GroupHeading) return after.rowOfGroup(line.group.filter);
      return line === ADD_LINE
        ? after.length - 1
        : line && (after.rowOf(line.id) ?? after.rowOf(this.edits.idOf(line)));
    };
    if (moves === null) this.inView = { first: 0, last: FIRST_ROWS };
    this.changed();
    this.onMoves(moves === undefined ? byContent : moves, before);
    this.fill();
  }

  private wanted(
    layout: GridLayout,
    { first, last } = this.inView,
    focus = this.focus,
  ): [GridSection, number][] {
    const ahead = layout.sections[0]?.group ? AHEAD.grouped : AHEAD.plain;
    const rows = Array.from(
      { length: Math.max(0, last - first) + 2 * ahead },
      (_, index) => first - ahead + index,
    );
    const pages = new Map<GridSection, Set<number>>();
    for (const row of [...rows, focus]) {
      const place = layout.placeOf(Math.min(row, layout.listedEnd - 1));
      if (place)
        pages.set(
          place.section,
          (pages.get(place.section) ?? new Set<number>()).add(Math.floor(place.index / PAGE_SIZE)),
        );
    }
    return [...pages].flatMap(([section, numbers]) =>
      [...numbers].map((page): [GridSection, number] => [section, page]),
    );
  }

  /** Loads one viewport at a time, so that rows which are scrolled past meanwhile are never requested. */
  private fill(): void {
    const { layout, source } = this;
    if (!source || this.filling === layout.sections) return;
    const missing = this.wanted(layout).filter(([section, page]) => !section.pages.has(page));
    if (missing.length === 0) return;
    const done = (): void => {
      if (this.filling === layout.sections) this.filling = null;
    };
    this.filling = layout.sections;
    Promise.all(missing.map(([section, page]) => this.fillPage(source, section, page)))
      .finally(done)
      .then(
        () => {
          if (!this.pause) this.fill();
        },
        (error: Error) => {
          this.error = error;
          this.changed();
        },
      );
  }

  private async fillPage(source: RowSource, section: GridSection, page: number): Promise<void> {
    const { count } = section;
    await this.page(source, section, page);
    if (section.pages.size > MOST_PAGES) this.forgetFarPages(section);
    if (section.count === count) this.changed();
    else this.arrange(this.layout.sections, this.layout.collapsed);
  }

  private forgetFarPages(section: GridSection): void {
    const near = this.wanted(this.layout).flatMap(([other, page]) => (other === section ? [page] : []));
    for (const page of [...section.pages.keys()].slice(0, -MOST_PAGES / 2))
      if (!near.includes(page)) section.pages.delete(page);
  }

  /** A page that follows another comes by its cursor, and a jump by its offset. */
  private page(
    source: RowSource,
    section: GridSection,
    page: number,
    signal?: AbortSignal,
  ): Promise<RecordPage> {
    const fetching = this.fetching.get(section) ?? new Map<number, Promise<RecordPage>>();
    this.fetching.set(section, fetching);
    const load = async (): Promise<RecordPage> => {
      const after = (section.pages.get(page - 1) ?? (await fetching.get(page - 1)))?.next;
      const offset = page * PAGE_SIZE;
      const query = { ...source.query, filter: withinGroup(source.query.filter, section.group) };
      const position = after ? { after } : { offset: offset || undefined };
      const loaded = await fullPage(this.edits.entity.name, query, position, signal);
      section.pages.set(page, loaded);
      // The count was taken at another moment, so the page is the better guide to where the list ends.
      const end = offset + loaded.items.length;
      if (loaded.next !== null) section.count = Math.max(section.count, end + 1);
      else section.count = loaded.items.length > 0 ? end : Math.min(section.count, end);
      return loaded;
    };
    const pending = fetching.get(page) ?? load().finally(() => fetching.delete(page));
    fetching.set(page, pending);
    return pending;
  }
}

import { Store } from '../store.ts';
import { GUTTER, type CellPosition } from './range.ts';
import { followScroll, offsetsAt, MAX_ELEMENT_HEIGHT, type Offsets } from './scroll-scale.ts';
import { HEADER_HEIGHT, ROW_HEIGHT } from './sizes.ts';
import type { Track } from './tracks.ts';

/** How many rows are drawn beyond each edge of the view. */
const ROW_BUFFER = 6;
/** A scroll of more pixels than this at once comes from the scroll bar. */
const LONGEST_STEP = 2500;

export const positionKey = ({ row, column }: CellPosition): string => `${row}:${column}`;

export function positionOf(target: EventTarget | null | undefined): CellPosition | undefined {
  const cell = target instanceof Element ? target.closest<HTMLElement>('[data-cell-position]') : null;
  const [row, column] = cell?.dataset.cellPosition?.split(':') ?? [];
  return row === undefined ? undefined : { row: Number(row), column: Number(column) };
}

/** The grid on the page: its scrolling and its focus. While the cursor's cell is not drawn, the frame holds the focus for it. */
export class Surface extends Store {
  frame: HTMLElement | null = null;
  viewport: HTMLElement | null = null;
  tracks: Track[] = [];
  /** The rows to draw, and how far down the first of them stands. */
  drawn = { first: 0, last: -1, top: 0 };
  width = 0;
  left = 0;
  /** The column that the open panel speaks of. */
  private discussed: { column: number; fullWidth: number } | null = null;
  private height = 0;
  private length = 0;
  private offsets: Offsets = { list: 0, element: 0 };

  constructor(private readonly onRows: (first: number, last: number) => void) {
    super();
  }

  readonly setFrame = (frame: HTMLElement | null): void => {
    this.frame = frame;
  };

  readonly setViewport = (viewport: HTMLElement | null): (() => void) | undefined => {
    this.viewport = viewport;
    if (!viewport) return;
    const sizes = new ResizeObserver(() => this.resize());
    const onScroll = (): void => this.readScroll();
    sizes.observe(viewport);
    viewport.addEventListener('scroll', onScroll, { passive: true });
    this.fit(this.length);
    return () => {
      sizes.disconnect();
      viewport.removeEventListener('scroll', onScroll);
      this.viewport = null;
    };
  };

  setTracks(tracks: Track[]): void {
    this.tracks = tracks;
  }

  get rowsInView(): number {
    return Math.max(1, Math.floor(this.height / ROW_HEIGHT) - 1);
  }

  get topRow(): number {
    return Math.max(0, Math.floor(this.offsets.list / ROW_HEIGHT));
  }

  /** The width that the pinned columns cover at the left of the view. */
  get covered(): number {
    const last = this.tracks.findLast(({ sticks }) => sticks);
    return last ? last.left + last.width : 0;
  }

  /** Whether keys and the clipboard are meant for the cells, and not for a header or an editor. */
  get hasFocus(): boolean {
    const active = document.activeElement;
    if (!active || !this.frame?.contains(active)) return false;
    return active === this.frame || active === this.viewport || positionOf(active) !== undefined;
  }

  /** Makes room for this many rows, at once, so that any of them can be scrolled to before they are drawn. */
  fit(length: number): void {
    const { viewport } = this;
    this.readScroll();
    this.length = length;
    if (!viewport) return;
    (viewport.lastElementChild as HTMLElement).style.height =
      `${Math.min(length * ROW_HEIGHT, MAX_ELEMENT_HEIGHT)}px`;
    this.width = viewport.clientWidth;
    this.height = Math.max(0, viewport.clientHeight - HEADER_HEIGHT);
    this.scrollTo(this.offsets.list);
  }

  /** Whether the middle of the cell's row, and some of its column, are in view. */
  shows({ row, column }: CellPosition): boolean {
    const track = this.tracks[column - GUTTER];
    const y = (row + 0.5) * ROW_HEIGHT - this.offsets.list;
    if (!track || y < 0 || y > this.height) return false;
    const x = track.left - this.left;
    return track.sticks !== false || (x + track.width > this.covered && x < this.width);
  }

  cellAt(cellPosition: CellPosition): HTMLElement | null {
    return this.viewport?.querySelector(`[data-cell-position="${positionKey(cellPosition)}"]`) ?? null;
  }

  focus(cellPosition: CellPosition): void {
    (this.cellAt(cellPosition) ?? this.frame)?.focus({ preventScroll: true });
  }

  focusHeader(column: number): void {
    const headers = this.viewport?.querySelectorAll<HTMLElement>('[role=columnheader]');
    headers?.[column - GUTTER]?.focus({ preventScroll: true });
    this.revealColumn(column);
  }

  reveal({ row, column }: CellPosition): void {
    this.readScroll();
    const top = row * ROW_HEIGHT;
    const list = Math.min(top, Math.max(this.offsets.list, top + ROW_HEIGHT - this.height));
    if (list !== this.offsets.list) this.scrollTo(list);
    this.revealColumn(column);
  }

  revealColumn(column: number): void {
    const { viewport, tracks } = this;
    const track = tracks[column - GUTTER];
    if (!viewport || !track || track.sticks) return;
    const least = track.left + track.width - this.width;
    viewport.scrollLeft = Math.min(track.left - this.covered, Math.max(viewport.scrollLeft, least));
    this.readScroll();
  }

  /** Keeps the column in view while a panel takes the grid's room, until the grid is as wide again as now. */
  keepInView(column: number): void {
    this.discussed = { column, fullWidth: Math.max(this.width, this.discussed?.fullWidth ?? 0) };
  }

  centre(row: number): void {
    this.scrollTo((row + 0.5) * ROW_HEIGHT - this.height / 2);
  }

  scrollRows(count: number): void {
    this.scrollTo(this.offsets.list + count * ROW_HEIGHT);
  }

  scrollTo(list: number): void {
    this.settle(offsetsAt(list, this.most));
  }

  /** Lets the Tab key that is being pressed go on to whatever lies beyond the grid. */
  leave(backwards: boolean): void {
    this.frame?.querySelector<HTMLElement>(`[data-exit=${backwards ? 'before' : 'after'}]`)?.focus();
  }

  /** A bar that opens below the grid must not cover the cursor. */
  private resize(): void {
    const cursor = positionOf(this.viewport?.querySelector('[data-mark=cursor]'));
    const wasShown = cursor && this.shows(cursor);
    this.fit(this.length);
    if (wasShown && this.height > 0) this.reveal(cursor);
    const { discussed } = this;
    if (!discussed) return;
    if (this.width >= discussed.fullWidth) this.discussed = null;
    // Which columns stay pinned at the new width is known only once the grid is drawn again.
    else requestAnimationFrame(() => this.revealColumn(discussed.column));
  }

  private get most(): Offsets {
    const whole = this.length * ROW_HEIGHT;
    return {
      list: Math.max(0, whole - this.height),
      element: Math.max(0, Math.min(whole, MAX_ELEMENT_HEIGHT) - this.height),
    };
  }

  private readScroll(): void {
    const { viewport, offsets } = this;
    if (!viewport || (viewport.scrollTop === offsets.element && viewport.scrollLeft === this.left)) return;
    this.settle(followScroll(offsets, viewport.scrollTop, this.most, LONGEST_STEP));
  }

  private settle({ list, element }: Offsets): void {
    const { viewport } = this;
    if (!viewport) return;
    // Setting it would cut short a smooth scroll.
    if (Math.abs(viewport.scrollTop - element) >= 1) viewport.scrollTop = element;
    const skipped = Math.round(list - element);
    this.offsets = { list: viewport.scrollTop + skipped, element: viewport.scrollTop };
    this.left = viewport.scrollLeft;
    const first = Math.max(0, this.topRow - ROW_BUFFER);
    const last = Math.min(this.length - 1, Math.floor((list + this.height) / ROW_HEIGHT) + ROW_BUFFER);
    const top = first * ROW_HEIGHT - skipped;
    if (first !== this.drawn.first || last !== this.drawn.last || top !== this.drawn.top)
      this.drawn = { first, last, top };
    this.onRows(first, last);
    this.changed();
  }
}

import type { RecordJson, RecordPage } from '../../../../core/protocol/records.ts';
import type { RowGroup } from '../groups.ts';
import { PAGE_SIZE } from '../limits.ts';

/** A run of records that is listed by itself: a group, or all of a table that has none. */
export interface GridSection {
  group: RowGroup | null;
  count: number;
  pages: Map<number, RecordPage>;
}

/** What stands in a row of the grid. Undefined is a record that is not loaded. */
export type GridLine = GroupHeading | RecordJson | typeof ADD_LINE | undefined;

export const ADD_LINE = 'add';

export class GroupHeading {
  constructor(
    readonly group: RowGroup,
    readonly collapsed: boolean,
  ) {}
}

export function isRecord(line: GridLine): line is RecordJson {
  return typeof line === 'object' && !(line instanceof GroupHeading);
}

interface SectionRange {
  section: GridSection;
  heading: GroupHeading | null;
  /** The row of its first record. */
  start: number;
  end: number;
}

/** Which row holds what: each section under its heading, then the new rows, then the row for adding one. */
export class GridLayout {
  readonly length: number;
  /** The row after the last of the listed records. */
  readonly listedEnd: number;
  private readonly runs: SectionRange[] = [];

  constructor(
    readonly sections: GridSection[] = [],
    readonly collapsed: ReadonlySet<string> = new Set(),
    readonly added: RecordJson[] = [],
    readonly adds = false,
  ) {
    let row = 0;
    for (const section of sections) {
      const heading = section.group && new GroupHeading(section.group, collapsed.has(section.group.filter));
      const start = heading ? row + 1 : row;
      row = start + (heading?.collapsed ? 0 : section.count);
      this.runs.push({ section, heading, start, end: row });
    }
    this.listedEnd = row;
    this.length = row + added.length + (adds ? 1 : 0);
  }

  /** The last row but the one for adding. */
  get lastRow(): number {
    return Math.max(0, this.listedEnd + this.added.length - 1);
  }

  /** Where a listed record belongs, loaded or not. */
  placeOf(row: number): { section: GridSection; index: number } | undefined {
    const run = this.runAt(row);
    return run && row >= run.start ? { section: run.section, index: row - run.start } : undefined;
  }

  at(row: number): GridLine {
    if (row >= this.listedEnd)
      return (
        this.added[row - this.listedEnd] ?? (this.adds && row === this.length - 1 ? ADD_LINE : undefined)
      );
    const run = this.runAt(row);
    if (!run || row < run.start) return run?.heading ?? undefined;
    const index = row - run.start;
    return run.section.pages.get(Math.floor(index / PAGE_SIZE))?.items[index % PAGE_SIZE];
  }

  /** The row of a record that is loaded and displayed. */
  rowOf(id: string): number | undefined {
    for (const { section, start, end } of this.runs) {
      for (const [page, { items }] of section.pages) {
        const index = items.findIndex((record) => record.id === id);
        if (index >= 0 && start + page * PAGE_SIZE + index < end) return start + page * PAGE_SIZE + index;
      }
    }
    const index = this.added.findIndex((record) => record.id === id);
    return index < 0 ? undefined : this.listedEnd + index;
  }

  /** The ids of the listed records that are loaded and displayed. */
  listedIds(): Set<string> {
    const pages = this.openSections().flatMap((section) => [...section.pages.values()]);
    return new Set(pages.flatMap(({ items }) => items.map(({ id }) => id)));
  }

  /** Whether every displayed record is loaded. */
  isLoaded(): boolean {
    return this.listedIds().size === this.openSections().reduce((sum, { count }) => sum + count, 0);
  }

  /** Whether the last listed record is known. Until the count has come, the list may go on beyond its rows. */
  reachesEnd(): boolean {
    return this.sections.every(
      ({ group, pages }) => group ?? [...pages.values()].some(({ next }) => next === null),
    );
  }

  rowOfGroup(filter: string): number | undefined {
    const run = this.runs.find(({ heading }) => heading?.group.filter === filter);
    return run && run.start - 1;
  }

  private openSections(): GridSection[] {
    return this.runs.filter(({ heading }) => !heading?.collapsed).map(({ section }) => section);
  }

  private runAt(row: number): SectionRange | undefined {
    let [low, high] = [0, this.runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (row < (this.runs[middle]?.end ?? 0)) high = middle;
      else low = middle + 1;
    }
    return row < 0 ? undefined : this.runs[low];
  }
}

/** Makes a dashboard of each sheet that sums tables up. It gets only the tiles that give the sheet's own figures. */
import { summaryMessages } from '../../core/messages/topics.ts';
import type { DashboardTile, ProposedDashboard } from '../../core/protocol/first-app.ts';
import type { WorkbookFormulas } from '../formulas/carry.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { isSheetNamed } from '../infer/table-name.ts';
import type { Summary } from '../layout/blocks.ts';
import { extentOf } from '../layout/grid.ts';
import { sourceName, type SheetSource } from '../read/source.ts';
import { rangeText } from '../read/xlsx-references.ts';
import { columnName } from '../table/spelling.ts';
import { listed, quoted } from '../wording.ts';
import type { Total } from './figures.ts';
import { FormulaTiles } from './formula-tiles.ts';
import { addPivotTiles } from './pivot-tiles.ts';
import { TileProver, type Grouping } from './tile-proof.ts';

export interface SummaryContext {
  tables: DraftTable[];
  /** The whole sheets of all files. */
  sheets: SheetSource[];
  prover: TileProver;
}

interface Named {
  cell: string;
  label: string;
}

const MOST_TILES = 24;

/** The tiles of one sheet, and an account of its figures. */
export class Dashboard {
  readonly tiles: DashboardTile[] = [];
  private proven = 0;
  private readonly without: Named[] = [];
  private readonly faults: string[] = [];
  private readonly unsaved: Named[] = [];
  private surplus = 0;
  /** The ranges of the sheet that it stands for. */
  readonly ranges: string[] = [];

  constructor(
    private readonly sheet: SheetSource,
    private readonly locale: string,
    /** Whether a table goes by the sheet's name already. */
    private readonly hasTable: boolean,
  ) {}

  get label(): string {
    const messages = summaryMessages(this.locale);
    if (!isSheetNamed(this.sheet)) return messages.label;
    const sheet = this.sheet.sheet!.replaceAll('_', ' ').trim();
    return this.hasTable ? messages.labelOf({ sheet }) : sheet;
  }

  add(tile: DashboardTile, figures: number): void {
    const keysOf = (one: DashboardTile): string => JSON.stringify({ ...one, label: '' });
    const isNew = this.tiles.every((other) => keysOf(other) !== keysOf(tile));
    if (isNew && this.tiles.length >= MOST_TILES) return void this.surplus++;
    if (isNew) this.tiles.push(tile);
    this.proven += figures;
  }

  chartLabel(name: string, { column, period }: Grouping): string {
    const by = period === 'monthOfYear' ? 'month' : (period ?? 'other');
    return summaryMessages(this.locale).chart({ name, by, column: columnName(column.column) });
  }

  totalLabel(total: Total, { column }: DraftColumn): string {
    return summaryMessages(this.locale).total({ total, column: columnName(column) });
  }

  leaveOut(name: Named): void {
    this.without.push(name);
  }

  disagree(name: Named, saved: string, computed: number): void {
    const { disagrees } = summaryMessages(this.sheet);
    if (saved === '') this.unsaved.push(name);
    else
      this.faults.push(
        disagrees({ figure: this.spelled(name), saved, computed: String(Number(computed.toPrecision(12))) }),
      );
  }

  differ(name: Named): void {
    this.faults.push(summaryMessages(this.sheet).pivotDiffers({ figure: this.spelled(name) }));
  }

  notices(): string[] {
    const { sheet, tiles, without, unsaved, surplus } = this;
    const messages = summaryMessages(sheet);
    const cells = listed(this.ranges, this.ranges.length, sheet);
    const list = (names: Named[]): { figures: string } => ({
      figures: listed(
        names.map((name) => this.spelled(name)),
        names.length,
        sheet,
      ),
    });
    return [
      tiles.length > 0
        ? messages.made({ cells, label: quoted(this.label), tiles: tiles.length, figures: this.proven })
        : messages.none({ cells }),
      ...(without.length > 0 ? [messages.without(list(without))] : []),
      ...(unsaved.length > 0 ? [messages.unsaved(list(unsaved))] : []),
      ...(surplus > 0 ? [messages.surplus({ count: surplus })] : []),
      ...this.faults,
    ].map((notice) => `${sourceName(sheet)}: ${notice}`);
  }

  private spelled({ cell, label }: Named): string {
    return label === '' ? cell : `${cell} ${quoted(label)}`;
  }
}

export async function proposeDashboards(
  { summaries, sheets }: { summaries: Summary[]; sheets: SheetSource[] },
  tables: DraftTable[],
  formulas: WorkbookFormulas,
  locale: string,
): Promise<{ dashboards: ProposedDashboard[]; notices: string[] }> {
  const context = { tables, sheets, prover: new TileProver(formulas) };
  const bySheet = new Map<SheetSource, Dashboard>();
  for (const summary of summaries) {
    const { workbook, sheet } = summary.source;
    const hasTable = tables.some(
      ({ table: { source } }) => source.workbook === workbook && source.sheet === sheet,
    );
    const dashboard = bySheet.get(summary.source) ?? new Dashboard(summary.source, locale, hasTable);
    bySheet.set(summary.source, dashboard);
    dashboard.ranges.push(rangeText(extentOf(summary.rows)));
    if (summary.pivot) await addPivotTiles(summary, summary.pivot, context, dashboard);
    else await new FormulaTiles(summary, context, dashboard).add();
  }
  const all = [...bySheet.values()];
  return {
    dashboards: all
      .filter(({ tiles }) => tiles.length > 0)
      // Figures that stand next to each other share a row, above the charts.
      .map(({ label, tiles }) => ({
        label,
        tiles: tiles.toSorted((a, b) => Number(Boolean(a.group)) - Number(Boolean(b.group))),
      })),
    notices: all.flatMap((dashboard) => dashboard.notices()),
  };
}

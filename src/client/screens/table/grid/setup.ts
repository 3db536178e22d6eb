import {
  ColumnApiModule,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  themeQuartz,
} from 'ag-grid-community';

export const GRID_MODULES = [
  InfiniteRowModelModule,
  ColumnApiModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
];

export const ROW_HEIGHT = 36;
/** How many rows are drawn beyond each edge of the view. */
export const ROW_BUFFER = 4;

export const GRID_THEME = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 13,
  dataFontSize: 13,
  accentColor: 'var(--accent-text)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--line)',
  wrapperBorder: false,
  wrapperBorderRadius: 0,
  cellHorizontalPadding: 0,
  rowHeight: ROW_HEIGHT,
  rowBorder: { color: 'var(--line-soft)' },
  rowHoverColor: 'var(--hover)',
  columnBorder: { color: 'var(--line-soft)' },
  headerHeight: 34,
  headerBackgroundColor: 'var(--subtle)',
  headerTextColor: 'var(--muted)',
  headerFontSize: 12,
  headerFontWeight: 500,
  headerColumnBorder: { color: 'var(--line-soft)' },
  headerColumnResizeHandleColor: 'transparent',
  pinnedColumnBorder: { color: 'var(--line)' },
  iconColor: 'var(--accent-text)',
  iconSize: 14,
});

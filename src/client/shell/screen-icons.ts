import {
  CalendarDays,
  ChartNoAxesGantt,
  ClipboardPen,
  LayoutDashboard,
  SquareKanban,
  Table2,
  TableProperties,
  type LucideIcon,
} from 'lucide-react';
import type { ScreenView } from '../../core/protocol/screens.ts';

export const SCREEN_ICONS: Record<ScreenView['type'], LucideIcon> = {
  table: Table2,
  board: SquareKanban,
  calendar: CalendarDays,
  timeline: ChartNoAxesGantt,
  pivot: TableProperties,
  dashboard: LayoutDashboard,
  form: ClipboardPen,
};

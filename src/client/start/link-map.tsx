import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { useMemo, type ReactNode } from 'react';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import classes from './link-map.module.css';

const BOX = { width: 156, height: 30 };
const MARGIN = 4;
/** Beyond this, a drawing helps nobody. */
const MOST_TABLES = 24;

type MapLayout = Graph<GraphLabel, NodeLabel, EdgeLabel>;

function draw(tables: ProposedTable[]): MapLayout | null {
  const included = tables.filter(({ include }) => include);
  const graph: MapLayout = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 10, ranksep: 64, marginx: MARGIN, marginy: MARGIN });
  for (const { id, columns } of included) {
    graph.setNode(`${id}`, { ...BOX });
    for (const { include, link } of columns)
      if (include && link && link.table !== id) graph.setEdge(`${link.table}`, `${id}`, {});
  }
  if (graph.edgeCount() === 0 || included.length > MOST_TABLES) return null;
  layout(graph);
  return graph;
}

/** From the side of the target's box to that of the linking table's, by the way that the layout keeps free. */
function pathOf(graph: MapLayout, target: string, source: string): string {
  const [from, to] = [graph.node(target), graph.node(source)] as [Point, Point];
  const half = (Math.sign(to.x - from.x) * BOX.width) / 2;
  const isLevel = (point: Point): boolean => graph.nodes().some((id) => graph.node(id).x === point.x);
  const passes = (graph.edge(target, source).points ?? []).slice(1, -1).filter(isLevel);
  let x = from.x + half;
  let path = `M${x},${from.y}`;
  let { y } = from;
  for (const next of [...passes, to]) {
    const middle = (x + next.x - half) / 2;
    path += `C${middle},${y} ${middle},${next.y} ${next.x - half},${next.y}`;
    [x, y] = [next.x + half, next.y];
    if (next !== to) path += `H${x}`;
  }
  return path;
}

interface LinkMapProps {
  tables: ProposedTable[];
  current: number | undefined;
  onChoose: (table: number) => void;
}

/** The tables as boxes and their links as arrows. It repeats what the list of tables and their columns offer. */
export function LinkMap({ tables, current, onChoose }: LinkMapProps): ReactNode {
  const graph = useMemo(() => draw(tables), [tables]);
  if (!graph) return null;
  const { width, height } = graph.graph();
  const isCurrent = (...ids: string[]): true | undefined => ids.includes(`${current}`) || undefined;
  return (
    <div className={classes.map}>
      <svg role="img" aria-label={t.start.map} viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: width }}>
        <marker
          id="link-arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="5"
          markerHeight="5"
          orient="auto-start-reverse"
        >
          <path d="M0,0L8,4L0,8z" />
        </marker>
        {graph.edges().map(({ v, w }) => (
          <path
            key={`${v} ${w}`}
            d={pathOf(graph, v, w)}
            markerStart="url(#link-arrow)"
            data-current={isCurrent(v, w)}
          />
        ))}
        {graph.nodes().map((id) => {
          const { x, y } = graph.node(id) as Point;
          return (
            <foreignObject key={id} x={x - BOX.width / 2} y={y - BOX.height / 2} {...BOX}>
              <div data-current={isCurrent(id)} onClick={() => onChoose(+id)}>
                {tables[+id]?.plural}
              </div>
            </foreignObject>
          );
        })}
      </svg>
    </div>
  );
}

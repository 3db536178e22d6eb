import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { useId, useMemo, type ReactNode } from 'react';
import type { Diagram } from '../../../core/protocol/handbook.ts';
import classes from './diagram.module.css';

/** Beyond this, a drawing helps nobody and takes long. The text beside it says the same. */
const MOST_EDGES = 150;
const LONGEST_LABEL = 40;
const START = 'start';

type Box = NodeLabel & Point;
type DiagramLayout = Graph<GraphLabel, NodeLabel, EdgeLabel>;

function shortened(label: string): string {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : label;
}

function widthOf(label: string, size: number): number {
  const pen = document.createElement('canvas').getContext('2d')!;
  pen.font = `500 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(shortened(label)).width;
}

function draw({ kind, nodes, edges }: Diagram): DiagramLayout {
  const graph: DiagramLayout = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 18, edgesep: 14, ranksep: 44, marginx: 8, marginy: 16 });
  nodes.forEach((label, index) => graph.setNode(`${index}`, { width: widthOf(label, 13) + 24, height: 30 }));
  if (kind === 'states') graph.setNode(START, { width: 10, height: 10 }).setEdge(START, '0', {});
  for (const { from, to, label } of edges)
    graph.setEdge(`${from}`, `${to}`, {
      width: label ? widthOf(label, 11) + 6 : 0,
      height: 14,
      labelpos: 'c',
    });
  layout(graph);
  return graph;
}

/** From the side of one box to that of the other, through the points that the layout keeps free. */
function routeOf(graph: DiagramLayout, v: string, w: string): { path: string; label: Point } {
  const [from, to] = [graph.node(v), graph.node(w)] as [Box, Box];
  const edge = graph.edge(v, w);
  if (v === w) {
    const [left, right, y] = [from.x - 10, from.x + 10, from.y + from.height / 2];
    return {
      path: `M${left},${y}C${left},${y + 16} ${right},${y + 16} ${right},${y}`,
      label: { x: from.x, y: y + 20 },
    };
  }
  const way = Math.sign(to.x - from.x);
  const passes = (edge.points ?? []).slice(1, -1);
  // Lines that share a side fan out along it.
  const side = (box: Box, sign: number, { y }: Point): Point => ({
    x: box.x + (sign * box.width) / 2,
    y: box.y + Math.max(-6, Math.min(6, (y - box.y) / 6)),
  });
  const points = [side(from, way, passes[0] ?? to), ...passes, side(to, -way, passes.at(-1) ?? from)];
  const curves = points.slice(1).map(({ x, y }, index) => {
    const before = points[index]!;
    const middle = (before.x + x) / 2;
    return `C${middle},${before.y} ${middle},${y} ${x},${y}`;
  });
  return { path: `M${points[0]!.x},${points[0]!.y}${curves.join('')}`, label: edge as Point };
}

export function DiagramView({ diagram }: { diagram: Diagram }): ReactNode {
  const { kind, title, nodes, edges } = diagram;
  const arrow = useId();
  const graph = useMemo(() => (diagram.edges.length > MOST_EDGES ? null : draw(diagram)), [diagram]);
  if (!graph) return null;
  const { width = 0, height = 0 } = graph.graph();
  const start = graph.node(START) as Point | undefined;
  return (
    <figure className={classes.diagram}>
      <div role="group" aria-label={title} tabIndex={0}>
        <svg
          role="img"
          aria-label={title}
          viewBox={`0 0 ${width} ${height}`}
          style={{ maxWidth: width, minWidth: Math.min(width, Math.max(width * 0.62, 720)) }}
        >
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M0,0L8,4L0,8z" />
          </marker>
          {graph.edges().map(({ v, w }) => (
            <path key={`${v} ${w}`} d={routeOf(graph, v, w).path} markerEnd={`url(#${arrow})`} />
          ))}
          {start && <circle cx={start.x} cy={start.y} r={5} />}
          {edges.map(({ from, to, label }) => {
            const { x, y } = routeOf(graph, `${from}`, `${to}`).label;
            return (
              label && (
                <text key={`${from} ${to}`} x={x} y={y} className={classes.edge}>
                  {shortened(label)}
                </text>
              )
            );
          })}
          {nodes.map((label, index) => {
            const box = graph.node(`${index}`) as Box;
            return (
              <g key={index} transform={`translate(${box.x} ${box.y})`}>
                <rect
                  x={-box.width / 2}
                  y={-box.height / 2}
                  width={box.width}
                  height={box.height}
                  rx={kind === 'states' ? 15 : 6}
                />
                <text>{shortened(label)}</text>
              </g>
            );
          })}
        </svg>
      </div>
      <figcaption>{title}</figcaption>
    </figure>
  );
}

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { useId, useMemo, type ReactNode } from 'react';
import type { Diagram } from '../../../core/protocol/handbook.ts';
import classes from './diagram.module.css';

/** Beyond this, a drawing helps nobody and takes long. The text beside it says the same. */
const MOST_EDGES = 150;
const LONGEST_LABEL = 40;
const START = 'start';

type Drawing = Graph<GraphLabel, NodeLabel, EdgeLabel>;

function shortened(label: string): string {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : label;
}

function widthOf(label: string, size: number): number {
  const pen = document.createElement('canvas').getContext('2d')!;
  pen.font = `500 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(shortened(label)).width;
}

function draw({ kind, nodes, edges }: Diagram): Drawing {
  const graph: Drawing = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 18, edgesep: 14, ranksep: 28, marginx: 8, marginy: 8 });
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

/** A smooth line along the points that the layout keeps free. */
function pathOf([first, ...rest]: Point[]): string {
  const bends = rest.map((point, index) => {
    const next = rest[index + 1];
    if (!next) return `L${point.x},${point.y}`;
    return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
  });
  return `M${first!.x},${first!.y}${bends.join('')}`;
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
          style={{ maxWidth: width, minWidth: width * 0.62 }}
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
            <path key={`${v} ${w}`} d={pathOf(graph.edge(v, w).points ?? [])} markerEnd={`url(#${arrow})`} />
          ))}
          {start && <circle cx={start.x} cy={start.y} r={5} />}
          {edges.map(({ from, to, label }) => {
            const { x, y } = graph.edge(`${from}`, `${to}`);
            return (
              label && (
                <text key={`${from} ${to}`} x={x} y={y} className={classes.edge}>
                  {shortened(label)}
                </text>
              )
            );
          })}
          {nodes.map((label, index) => {
            const box = graph.node(`${index}`) as NodeLabel & Point;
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

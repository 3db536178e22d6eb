import { useEffect, type ReactNode } from 'react';
import type { HandbookBlock, HandbookItem } from '../../../core/protocol/handbook.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import tables from '../../ui/plain-table.module.css';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { DiagramView } from './diagram.tsx';
import { useHandbook } from './handbook-api.ts';
import classes from './handbook.module.css';
import { Prose } from './prose.tsx';

export function Chapters(): ReactNode {
  const { revision } = useApp();
  const { data: handbook, error, refetch } = useHandbook(revision);
  const isLoaded = handbook !== undefined;
  // The browser tried to scroll to the URL's fragment before the chapter was rendered.
  useEffect(() => {
    if (isLoaded) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, [isLoaded]);

  if (!handbook) return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={8} />;
  return (
    <article className={classes.book}>
      <header>
        <p className={classes.name}>{handbook.title}</p>
        <p className={classes.muted}>{t.handbook.revision({ revision })}</p>
      </header>
      <nav aria-label={t.handbook.contents} className={classes.contents}>
        <ol>
          {handbook.chapters.map(({ name, title }) => (
            <li key={name}>
              <a href={`#${name}`}>{title}</a>
            </li>
          ))}
        </ol>
      </nav>
      {handbook.chapters.map(({ name, title, blocks }) => (
        <section key={name}>
          <h2 id={name}>{title}</h2>
          {blocks.map((block, index) => (
            <BlockView key={index} block={block} />
          ))}
        </section>
      ))}
    </article>
  );
}

function Items({ items }: { items: HandbookItem[] }): ReactNode {
  return (
    <ul>
      {items.map((item, index) => (
        <li key={index}>
          <Prose text={item.text} />
          {item.items?.[0] && <Items items={item.items} />}
        </li>
      ))}
    </ul>
  );
}

function Table({ title, head, rows }: HandbookBlock & { kind: 'table' }): ReactNode {
  return (
    <div className={tables.frame} role="group" aria-label={title} tabIndex={0}>
      <table className={tables.table} aria-label={title}>
        <thead>
          <tr>
            {head.map((label, index) => (
              <th key={index} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first = [], ...cells], row) => (
            <tr key={row}>
              <th scope="row">
                <Prose text={first} />
              </th>
              {cells.map((cell, column) => (
                <td key={column} data-label={head[column + 1]}>
                  <Prose text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function BlockView({ block }: { block: HandbookBlock }): ReactNode {
  switch (block.kind) {
    case 'heading':
      return <h3>{block.text}</h3>;
    case 'paragraph':
      return (
        <p>
          <Prose text={block.text} />
        </p>
      );
    case 'list':
      return <Items items={block.items} />;
    case 'table':
      return <Table {...block} />;
    case 'relationships':
    case 'states':
      return <DiagramView diagram={block} />;
  }
}

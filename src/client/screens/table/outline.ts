import { useMemo, useState } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { TableView } from '../../../core/protocol/table-view.ts';

/** The ids travel in an address, whose length servers limit. Past this many, the first that was folded opens again. */
const MOST_FOLDED = 200;

/** By entity, so that an outline looks the same after a visit to one of its records. */
const remembered = new Map<string, string[]>();

export interface Outline {
  /** The name of the ref to the record above. */
  parent: string;
  folded: string[];
  fold: (id: string, isFolded: boolean) => void;
}

/** Null unless the table is a tree. A person who searches, sorts or groups it gets a flat list. */
export function useOutline(entity: EntityView, { search, sort, group }: TableView): Outline | null {
  const { name } = entity;
  const [folded, setFolded] = useState(remembered.get(name) ?? []);
  const isFlat = Boolean(search.trim() || sort?.length || group);
  const parent = isFlat ? undefined : entity.fields.find(({ tree, can }) => tree && can.read)?.name;
  return useMemo(() => {
    function fold(id: string, isFolded: boolean): void {
      const others = folded.filter((other) => other !== id);
      const now = isFolded ? [...others, id].slice(-MOST_FOLDED) : others;
      remembered.set(name, now);
      setFolded(now);
    }
    return parent ? { parent, folded, fold } : null;
  }, [name, parent, folded]);
}

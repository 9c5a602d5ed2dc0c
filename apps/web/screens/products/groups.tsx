import { Chip, useFilters } from '../../ui/filters.js';

const GROUPS = ['brand', 'category', 'competitor'] as const;

export type Groups = { [Name in (typeof GROUPS)[number]]?: string };

/** The brand, category and competitor that the address narrows the products to. An empty one stands for none. */
export function useGroups(): Groups {
  const { get } = useFilters();
  return Object.fromEntries(GROUPS.flatMap((name) => (get(name) === undefined ? [] : [[name, get(name)]])));
}

export function GroupChips() {
  const { set } = useFilters();
  return Object.entries(useGroups()).map(([name, value]) => (
    <Chip key={name} text={`${name}: ${value || 'none'}`} onRemove={() => set(name, null)} />
  ));
}

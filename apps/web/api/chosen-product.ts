import { useQuery } from '@tanstack/react-query';
import { api } from './api.js';

/** The product that a form or a search names, if it names one. */
export const useChosenProduct = (id: string | null | undefined) =>
  useQuery({ queryKey: ['chosen', id], queryFn: () => api.getProduct(id ?? ''), enabled: !!id }).data;

export function useProductName(id: string | null | undefined): string | undefined {
  const product = useChosenProduct(id);
  return product && (product.name ?? product.sku);
}

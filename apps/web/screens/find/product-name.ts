import { useQuery } from '@tanstack/react-query';
import { api } from '../../api/api.js';

/** The name of the product that pages are sought for. */
export function useProductName(productId: string | null | undefined): string | undefined {
  const { data } = useQuery({
    queryKey: ['chosen', productId],
    queryFn: () => api.getProduct(productId ?? ''),
    enabled: !!productId,
  });
  return data && (data.name ?? data.sku);
}

import { Link } from 'wouter';
import { useList } from '../../shell/current-list.js';

/** Says which of the list's shops are read without the market's secrets, if any are. */
export function WithoutSecrets() {
  const shops = useList().shopsWithoutSecrets;
  return (
    shops.length > 0 && (
      <p className="note warn" role="status">
        Read without the market's cookies and secret headers, so the prices may be another region's:{' '}
        {shops.join(', ')}. An admin can add them to <Link href="/settings">the market's shops</Link>.
      </p>
    )
  );
}

import { Link } from 'wouter';

export function WaysToAdd() {
  return (
    <div className="actions">
      <Link href="/import" className="button primary">
        Import a spreadsheet
      </Link>
      <Link href="/watches/new" className="button">
        Paste a URL
      </Link>
      <Link href="/find" className="button">
        Search a shop
      </Link>
    </div>
  );
}

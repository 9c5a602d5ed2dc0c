import { use } from 'react';
import { Link } from 'wouter';
import { underBase } from '../api/base.js';
import { CurrentSession, signOut, useMay } from '../api/session.js';
import { formatDateTime } from '../format/time.js';
import { ROLES } from '../format/words.js';
import { useToast } from '../ui/toasts.js';

export function Account() {
  const [session, may, toast] = [use(CurrentSession), useMay(), useToast()];
  if (!session) return null;
  const { name, role, by, expiresAt } = session;
  const leave = () =>
    signOut(session).catch((error: Error) =>
      toast({ text: `You are still signed in. ${error.message}`, isError: true }),
    );
  return (
    <nav className="account" aria-label="Account">
      <span className="who" title={`Signed in until ${formatDateTime(expiresAt)}`}>
        {{ link: 'By link', token: `Token “${name}”`, provider: name }[by]} · {ROLES[role].name}
      </span>
      {may('listPeople') && <Link href="~/people">People</Link>}
      {may('listTokens') && <Link href="~/tokens">Tokens</Link>}
      {may('listAudit') && <Link href="~/audit">Audit</Link>}
      <a href={underBase('/docs')}>API</a>
      <button type="button" className="quiet small" onClick={leave}>
        Sign out
      </button>
    </nav>
  );
}

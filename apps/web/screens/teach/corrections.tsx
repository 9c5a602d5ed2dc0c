import { Link } from 'wouter';
import { put, remove } from '../../api/request.js';
import type { Watch } from '../../api/types.js';
import { Action } from '../../ui/action.js';

export function Corrections({ watch: { id, status, latest, rules } }: { watch: Watch }) {
  const path = `/watches/${id}/example`;
  return (
    <>
      {rules && (
        <Action className="small" run={() => remove(path)} done="The watch is read as its shop is again.">
          Forget its own rules
        </Action>
      )}
      {status === 'ok' && latest && (
        <Action
          className="small"
          run={() => put(path, { wrongPrice: latest.price })}
          done="That amount is not read any more."
        >
          Mark as wrong
        </Action>
      )}
      <Link href={`/watches/${id}/teach`} className="button small">
        {latest ? 'Correct it' : 'Point at the price'}
      </Link>
    </>
  );
}

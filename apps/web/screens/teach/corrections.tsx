import { Link } from 'wouter';
import { api } from '../../api/api.js';
import type { Watch } from '../../api/types.js';
import { Action } from '../../ui/action.js';

export function Corrections({ watch: { id, status, latest, rules } }: { watch: Watch }) {
  return (
    <>
      {rules && (
        <Action
          className="small"
          run={() => api.forgetExamples(id)}
          done="The watch is read as its shop is again."
        >
          Forget its own rules
        </Action>
      )}
      {status === 'ok' && latest && (
        <Action
          className="small"
          run={() => api.teachWatch(id, { wrongPrice: latest.price })}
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

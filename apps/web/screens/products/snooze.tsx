import type { Input } from '#client';
import { api } from '../../api/api.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';

interface Props {
  which: Input<'snoozeProducts'>;
  name: string;
  isSnoozed: boolean;
  isOff?: boolean;
  className?: string;
}

export function Snooze({ which, name, isSnoozed, isOff = false, className }: Props) {
  const list = useList();
  const verb = isSnoozed ? 'Wake' : 'Snooze';
  return (
    <Action
      does="snoozeProducts"
      className={className}
      isOff={isOff}
      label={`${verb} ${name}`}
      run={() => api.snoozeProducts(list.id, { ...which, snoozed: !isSnoozed })}
      done={({ changed }) =>
        isSnoozed
          ? `Woke ${countOf(changed, 'product')}.`
          : `Snoozed ${countOf(changed, 'product')} until the next change of price.`
      }
    >
      {verb}
    </Action>
  );
}

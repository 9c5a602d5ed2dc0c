import { useState } from 'react';
import { DECIDED, decideMany, type Input, type Verb } from '#client';
import { api } from '../../api/api.js';
import type { Suggestion } from '../../api/types.js';
import { countOf, formatMoney } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { type Entries, faultAt } from '../../ui/form/entries.js';
import { Checkbox } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { useToast } from '../../ui/toasts.js';

export const isApproved = ({ status }: Pick<Suggestion, 'status'>) =>
  status === 'pending' || status === 'overdue';

/** Decides, and says how it went. It throws if any was refused, as that message has to stay. */
export async function decide(listId: string, verb: Verb, ids: string[]): Promise<string> {
  const { refused, [DECIDED[verb]]: count } = await decideMany(api, listId, verb, ids);
  const done = `${countOf(count, 'price')} ${DECIDED[verb]}.`;
  if (!refused[0]) return count > 0 ? done : 'That had been decided already.';
  if (ids.length === 1) throw new Error(refused[0].reason);
  throw new Error(
    `${done} ${refused.length.toLocaleString()} stayed as before. The first: ${refused[0].reason}`,
  );
}

function OwnPrice({ suggestion: shown, close }: { suggestion: Suggestion; close: () => void }) {
  const [list, toast] = [useList(), useToast()];
  // What is approved is what was seen when this opened.
  const [{ id, price: ours, suggestedPrice, currency, because }] = useState(shown);
  const [question, setQuestion] = useState<{ price: string; reason: string } | null>(null);

  async function save({ money, has }: Entries) {
    const typed = money('price');
    if (!typed) throw faultAt('price', 'is required');
    if ((typed.currency ?? currency) !== currency) throw faultAt('price', `must be in ${currency}`);
    const price = typed.amount;
    const confirmed = question?.price === price && has(`meant ${price}`);
    const approve: Input<'decideSuggestions'>['approve'] = [{ id, price, confirmed }];
    const [refusal] = (await api.decideSuggestions(list.id, { approve })).refused;
    if (!refusal) return toast({ text: `Approved at ${formatMoney(price, currency)}.` });
    if (refusal.code === 'unconfirmed') setQuestion({ price, reason: refusal.reason });
    throw ['unconfirmed', 'bad-price'].includes(refusal.code)
      ? faultAt('price', refusal.reason)
      : new Error(refusal.reason);
  }
  return (
    <Form submit="Approve" initial={{ price: suggestedPrice }} save={save} onSaved={close} onCancel={close}>
      <p>{because}</p>
      <AmountField
        label="New price"
        name="price"
        currency={currency}
        near={ours}
        hint={`Ours is ${formatMoney(ours, currency)}.`}
      />
      {question && (
        <Checkbox
          label={`Yes, approve ${formatMoney(question.price, currency)}`}
          name={`meant ${question.price}`}
        />
      )}
    </Form>
  );
}

/** The buttons of one suggestion. */
export function Decisions({ suggestion }: { suggestion: Suggestion }) {
  const list = useList();
  const { id, sku, status, suggestedPrice, productId, price, currency } = suggestion;
  const button = (verb: Verb, name: string) => (
    <Action
      does="decideSuggestions"
      className="small"
      label={`${name} ${sku}`}
      run={() => decide(list.id, verb, [id])}
      done={(text) => text}
    >
      {name}
    </Action>
  );

  async function takeAsLive() {
    const product = await api.getProduct(productId);
    if (product.ownPage && !product.ownPage.lapse)
      throw new Error('Our own page sets this price, and does not show it yet.');
    if (product.price !== price && product.price !== suggestedPrice)
      throw new Error('Our price has been changed meanwhile.');
    return api
      .unlessChanged(product)
      .editProduct(productId, { price: suggestedPrice, priceCurrency: currency });
  }
  if (status === 'rejected') return <div className="actions">{button('reopen', 'Reopen')}</div>;
  if (isApproved(suggestion))
    return (
      <div className="actions">
        <Action
          does="editProduct"
          className="small"
          label={`It is live: ${sku}`}
          run={takeAsLive}
          done="It is our price now."
        >
          It is live
        </Action>
        {button('withdraw', 'Withdraw')}
      </div>
    );
  return (
    <div className="actions">
      {suggestedPrice && button('approve', 'Approve')}
      <DialogButton
        does="decideSuggestions"
        className="small"
        label="Edit"
        title={`Approve another price for ${sku}`}
      >
        {(close) => <OwnPrice suggestion={suggestion} close={close} />}
      </DialogButton>
      {suggestedPrice && button('reject', 'Reject')}
    </div>
  );
}

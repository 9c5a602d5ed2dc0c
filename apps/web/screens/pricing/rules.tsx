import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import { useMay } from '../../api/session.js';
import type { Pricing, Rule } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Screen } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Badge } from '../../ui/values.js';
import { RuleForm } from './rule-form.js';
import { conductOf, scopeOf } from './rule-words.js';
import { Trial } from './trial.js';

const FIRST: Rule = { name: '', follow: 'cheapest' };

function Draft({ stored }: { stored: Pricing }) {
  const [list, [, navigate], mayEdit] = [useList(), useLocation(), useMay()('replacePricing')];
  const [draft, setDraft] = useState<Pick<Pricing, 'rules' | 'revision'> | null>(null);
  const { rules, revision } = draft ?? stored;
  const change = (changed: Rule[]) => setDraft({ rules: changed, revision });
  const isRelabelled = rules.length > 0 && (stored.currency ?? list.currency) !== list.currency;

  const editor = (label: string, at: number, className: string) => (
    <DialogButton
      does="replacePricing"
      label={label}
      title={rules[at] ? 'Edit the rule' : label}
      className={className}
    >
      {(close) => (
        <RuleForm
          rule={rules[at] ?? FIRST}
          names={rules.toSpliced(at, 1).map(({ name }) => name)}
          onDone={(rule) => change(rules.toSpliced(at, 1, rule))}
          close={close}
        />
      )}
    </DialogButton>
  );
  const button = (text: string, { name }: Rule, changed: Rule[]) => (
    <button type="button" className="small" aria-label={`${text}: ${name}`} onClick={() => change(changed)}>
      {text}
    </button>
  );
  return (
    <>
      <div className="card">
        {rules.length === 0 && <Empty title="No rules yet" />}
        <ul className="rows">
          {rules.map((rule, at) => (
            <li key={rule.name}>
              <div>
                <strong>{`${at + 1}. ${rule.name}`}</strong>{' '}
                {rule.autoApprove && <Badge tone="warn">Approves itself</Badge>}
                {rules.slice(0, at).some(({ when = {} }) => Object.keys(when).length === 0) && (
                  <Badge tone="warn">An earlier rule takes all products</Badge>
                )}
                <p className="detail">{`${scopeOf(rule)}: ${conductOf(rule, list.currency)}`}</p>
              </div>
              {mayEdit && (
                <div className="actions">
                  {at > 0 && button('Move up', rule, rules.toSpliced(at, 1).toSpliced(at - 1, 0, rule))}
                  {editor('Edit', at, 'small')}
                  {button('Remove', rule, rules.toSpliced(at, 1))}
                </div>
              )}
            </li>
          ))}
        </ul>
        <div>{editor('Add a rule', rules.length, rules.length === 0 ? 'primary' : '')}</div>
      </div>
      {mayEdit && rules.length > 0 && <Trial rules={rules} />}
      {(draft || (isRelabelled && mayEdit)) && (
        <section className="bulk" aria-label="Unsaved changes">
          <strong>
            {revision !== stored.revision
              ? 'Someone has saved other rules meanwhile. Discard yours to see them.'
              : draft
                ? 'These rules are not saved yet.'
                : `Their amounts were saved in ${stored.currency}. Save them again for ${list.currency}.`}
          </strong>
          <div className="actions">
            {draft && (
              <button type="button" className="small" onClick={() => setDraft(null)}>
                Discard
              </button>
            )}
            <Action
              does="replacePricing"
              className="small primary"
              run={() => api.unlessChanged({ revision }).replacePricing(list.id, { rules })}
              done="The rules are saved."
              onDone={() => navigate('/pricing')}
            >
              Save the rules
            </Action>
          </div>
        </section>
      )}
    </>
  );
}

export function Rules() {
  return (
    <Screen
      title="Pricing rules"
      about="The first rule that fits a product decides. None goes under the minimum advertised price."
      actions={<Link href="/pricing">The suggestions</Link>}
    >
      <Loaded query={useGet('getPricing', [useList().id])}>{(pricing) => <Draft stored={pricing} />}</Loaded>
    </Screen>
  );
}

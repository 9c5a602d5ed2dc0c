import { ApiError, type Input } from '#client';
import { api } from '../../api/api.js';
import { useMay } from '../../api/session.js';
import type { ProfileVersion } from '../../api/types.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { isAbout } from '../../ui/form/context.js';
import { EditForm } from '../../ui/form/edit-form.js';
import { type Entries, faultAt } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField, TextField } from '../../ui/form/fields.js';
import type { Options } from '../../ui/options.js';
import { requestFieldsOf } from '../watchlist/request-fields.js';

const REQUEST = requestFieldsOf('');
const BROWSER: Options = [
  ['auto', 'When a page shows no price without it'],
  ['always', 'Always'],
  ['never', 'Never'],
];

export function parsed(field: string, text: string | null) {
  try {
    return JSON.parse(text ?? '{}');
  } catch (error) {
    throw faultAt(field, `is not JSON: ${(error as Error).message}`);
  }
}

function valuesOf({ profile }: ProfileVersion) {
  const {
    headers,
    cookies,
    proxy,
    browser,
    renderer,
    rate,
    dailyBudget,
    currency,
    locale,
    ignoreRobots,
    ...rest
  } = profile;
  const settings = { browser, renderer, rate, dailyBudget, currency, locale, ignoreRobots };
  return { ...REQUEST.valuesOf(profile), ...settings, rest: JSON.stringify(rest, null, 2) };
}

function bodyOf(entries: Entries): { profile: Input<'replaceProfile'> } {
  const { text, number, has } = entries;
  const settings = {
    ...REQUEST.sentOf(entries),
    browser: text('browser'),
    renderer: text('renderer'),
    rate: number('rate'),
    dailyBudget: number('dailyBudget'),
    currency: text('currency')?.toUpperCase() ?? null,
    locale: text('locale'),
    ignoreRobots: has('ignoreRobots'),
  };
  return { profile: { ...settings, ...parsed('rest', text('rest')) } };
}

/** In the JSON, a member goes by the API's name. */
function withJsonFaults(error: unknown, current: ProfileVersion): never {
  if (!(error instanceof ApiError) || !error.about.errors) throw error;
  const errors = error.about.errors.map((one) =>
    Object.keys(valuesOf(current)).some((name) => isAbout(name, one.field))
      ? one
      : { field: 'rest', message: `“${one.field}” ${one.message}` },
  );
  throw new ApiError(error.status, error.message, { errors });
}

export function ProfileForm({ shop, current }: { shop: string; current: ProfileVersion }) {
  return (
    <EditForm
      subject={current}
      valuesOf={valuesOf}
      bodyOf={bodyOf}
      send={(_, seen, { profile }) =>
        api
          .unlessChanged(seen)
          .replaceProfile(shop, profile)
          .catch((error) => withJsonFaults(error, seen))
      }
      reload={() => api.getProfile(shop)}
      isReadOnly={!useMay()('replaceProfile')}
    >
      <div className="fields">
        <AmountField label="Requests a second" name="rate" kind="decimal" placeholder="The installation's" />
        <AmountField label="Most requests a day" name="dailyBudget" kind="count" placeholder="No limit" />
        <Field label="Currency" name="currency" maxLength={3} hint="For pages that leave it open." />
        <Field label="Language" name="locale" placeholder="de-CH" hint="Settles amounts such as 1.250." />
      </div>
      {REQUEST.fields}
      <SelectField label="Use the browser" name="browser" options={BROWSER} />
      <Field
        label="Rendering service"
        name="renderer"
        hint="The URL of Browserless, Splash or your own, to load every page in place of the browser."
      />
      <Checkbox label="Ignore robots.txt" name="ignoreRobots" hint="Only where the shop has allowed you." />
      <details>
        <summary>Locators, words and search</summary>
        <TextField label="The rest of the profile as JSON" name="rest" rows={18} />
      </details>
    </EditForm>
  );
}

import { useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { goToProvider, type Provider, signIn } from '../api/session.js';
import { Brand } from '../shell/brand.js';
import { Field } from '../ui/form/fields.js';
import { Form } from '../ui/form/form.js';
import { Screen } from '../ui/layout.js';
import { ErrorNote } from '../ui/states.js';

function WithProvider({ provider, offersOther }: { provider: Provider; offersOther: boolean }) {
  const [path] = useLocation();
  const { mutate, error } = useMutation({ mutationFn: goToProvider });
  const there = new URL(`.${path}${location.search}`, provider.redirectUri);
  // The provider sends people back to the public address, where a cookie from here would be missing.
  if (there.origin !== location.origin)
    return (
      <a className="button primary" href={there.href}>
        Go to {there.host} to sign in
      </a>
    );
  return (
    <>
      <button type="button" className="primary" onClick={() => mutate(false)}>
        Sign in with {provider.name}
      </button>
      {offersOther && (
        <button type="button" onClick={() => mutate(true)}>
          Use another account
        </button>
      )}
      <ErrorNote error={error} />
    </>
  );
}

const TokenForm = () => (
  <Form submit="Sign in" save={(entries) => signIn({ token: entries.text('token') ?? '' })}>
    <Field
      label="Token"
      name="token"
      type="password"
      autoComplete="current-password"
      required
      hint="The admin token is PRICEWATCH_ADMIN_TOKEN, or in the file admin-token of the data folder."
    />
  </Form>
);

export function SignIn({ notice, provider }: { notice: string | null; provider: Provider | null }) {
  return (
    <main className="alone">
      <Brand />
      <div className="card">
        <Screen
          title="Sign in"
          about={!provider && 'Open the link that pricewatch printed when it started, or paste a token.'}
        />
        {notice && (
          <p className="note warn" role="alert">
            {notice}
          </p>
        )}
        {provider ? (
          <>
            <WithProvider provider={provider} offersOther={!!notice} />
            <details>
              <summary>Use a token</summary>
              <TokenForm />
            </details>
          </>
        ) : (
          <TokenForm />
        )}
      </div>
    </main>
  );
}

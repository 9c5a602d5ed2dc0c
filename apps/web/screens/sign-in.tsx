import { signIn } from '../api/session.js';
import { Brand } from '../shell/brand.js';
import { Field } from '../ui/form/fields.js';
import { Form } from '../ui/form/form.js';
import { Screen } from '../ui/layout.js';

export function SignIn({ notice }: { notice: string | null }) {
  return (
    <main className="alone">
      <Brand />
      <div className="card">
        <Screen
          title="Sign in"
          about="Open the link that pricewatch printed when it started, or paste a token."
        />
        {notice && (
          <p className="note warn" role="alert">
            {notice}
          </p>
        )}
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
      </div>
    </main>
  );
}

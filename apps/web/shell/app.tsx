import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { allOf } from '#base/paging';
import { api } from '../api/api.js';
import { queryClient, SESSION } from '../api/cache.js';
import { CurrentSession, useSessionState } from '../api/session.js';
import { Audit } from '../screens/audit/audit.js';
import { SignIn } from '../screens/sign-in.js';
import { People } from '../screens/team/people.js';
import { Tokens } from '../screens/team/tokens.js';
import { NewWatchlist } from '../screens/watchlist/new-watchlist.js';
import { Secrets } from '../ui/secrets.js';
import { Loaded } from '../ui/states.js';
import { useToast } from '../ui/toasts.js';
import { Frame } from './frame.js';
import { LAST_LIST, ListScreens } from './list-screens.js';
import { Permitted } from './permitted.js';

function SignedIn() {
  const query = useQuery({ queryKey: ['watchlists'], queryFn: () => allOf(api.listWatchlists) });
  const lists = query.data;
  if (!lists)
    return (
      <Frame lists={[]}>
        <Loaded query={query}>{() => null}</Loaded>
      </Frame>
    );

  const home = lists.find(({ id }) => id === localStorage.getItem(LAST_LIST)) ?? lists[0];
  return (
    <Switch>
      <Route path="/people">
        <Frame lists={lists}>
          <Permitted to="listPeople">
            <People lists={lists} />
          </Permitted>
        </Frame>
      </Route>
      <Route path="/tokens">
        <Frame lists={lists}>
          <Permitted to="listTokens">
            <Tokens lists={lists} />
          </Permitted>
        </Frame>
      </Route>
      <Route path="/audit">
        <Frame lists={lists}>
          <Permitted to="listAudit">
            <Audit lists={lists} />
          </Permitted>
        </Frame>
      </Route>
      <Route path="/lists/new">
        <Frame lists={lists}>
          <Permitted to="createWatchlist" title={home ? undefined : 'There is no watchlist yet'}>
            <NewWatchlist isFirst={!home} />
          </Permitted>
        </Frame>
      </Route>
      <Route path="/lists/:id" nest>
        {({ id }) => <ListScreens key={id} id={id} lists={lists} />}
      </Route>
      <Redirect to={`/lists/${home?.id ?? 'new'}`} replace />
    </Switch>
  );
}

export function App() {
  const query = useSessionState();
  const toast = useToast();
  const { session = null, notice = null, provider = null } = query.data ?? {};
  // Signing in again as the same person, as from another tab, takes nothing off the screen.
  const key = session && `${session.role} ${session.id} ${session.watchlistIds}`;
  // Nothing that was read in one session stays in memory after it.
  useEffect(() => {
    const filter = {
      predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => queryKey[0] !== SESSION[0],
    };
    return key ? () => void queryClient.removeQueries(filter) : undefined;
  }, [key]);
  useEffect(() => {
    if (key && notice) toast({ text: `${notice} You are signed in as before.`, isError: true });
  }, [key, notice, toast]);

  if (!query.data)
    return (
      <main className="alone">
        <Loaded query={query}>{() => null}</Loaded>
      </main>
    );
  if (!session) return <SignIn notice={notice} provider={provider} />;
  return (
    <CurrentSession value={session}>
      <Secrets>
        <SignedIn key={key} />
      </Secrets>
    </CurrentSession>
  );
}

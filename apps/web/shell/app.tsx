import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { allOf } from '#base/paging';
import { api } from '../api/api.js';
import { queryClient } from '../api/queries.js';
import { useToken } from '../api/session.js';
import { SignIn } from '../screens/sign-in.js';
import { NewWatchlist } from '../screens/watchlist/new-watchlist.js';
import { Loaded } from '../ui/states.js';
import { Frame } from './frame.js';
import { LAST_LIST, ListScreens } from './list-screens.js';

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
      <Route path="/lists/new">
        <Frame lists={lists}>
          <NewWatchlist isFirst={lists.length === 0} />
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
  const token = useToken();
  // Nothing that was read stays in memory after signing out.
  useEffect(() => {
    if (!token) queryClient.removeQueries();
  }, [token]);
  return token ? <SignedIn key={token} /> : <SignIn />;
}

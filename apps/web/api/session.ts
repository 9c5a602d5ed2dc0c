import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { type Operation, type SignedIn, succeeded } from '#client';
import { underBase } from './base.js';
import { queryClient, SESSION } from './cache.js';

/** Where a tab keeps the screen that it was on, while it is at the provider. */
const WAY_BACK = 'pricewatch.wayBack';

export interface Provider {
  name: string;
  redirectUri: string;
}

interface State {
  session: SignedIn | null;
  provider: Provider | null;
  /** Why the last sign-in failed, or how the last session ended. */
  notice: string | null;
}

const known = () => queryClient.getQueryData<State>(SESSION);

async function ask<Reply = Omit<State, 'notice'>>(path: string, body?: object): Promise<Reply> {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await succeeded(fetch(underBase(path), request))).json();
}

async function readState(): Promise<State> {
  const [before, { session, provider }] = [known(), await ask('/session')];
  if (session && !before?.session) return { session, provider, notice: null };
  return {
    session,
    provider,
    notice: before?.session && !session ? 'Your session has ended.' : (before?.notice ?? null),
  };
}

async function become(state: State): Promise<void> {
  await queryClient.cancelQueries({ queryKey: SESSION });
  queryClient.setQueryData(SESSION, state);
}

export const useSessionState = () => useQuery({ queryKey: SESSION, queryFn: readState });

export async function signIn(
  proof: { token: string } | { code: string } | { answer: string },
): Promise<void> {
  await become({ ...(await ask('/sign-in', proof)), notice: null });
}

export async function goToProvider(asksAgain: boolean): Promise<void> {
  const { url } = await ask<{ url: string }>('/sign-in/provider', { asksAgain });
  sessionStorage.setItem(WAY_BACK, location.origin + location.pathname + location.search);
  location.assign(url);
}

/** Takes a proof out of the address: `#token=…`, `#code=…`, or the query that a provider has sent. */
function takeProof(): Parameters<typeof signIn>[0] | null {
  const { pathname, search, hash } = location;
  if (pathname.endsWith('/signed-in') && new URLSearchParams(search).has('state')) {
    history.replaceState(null, '', sessionStorage.getItem(WAY_BACK) ?? './');
    return { answer: search };
  }
  const fragment = new URLSearchParams(hash.slice(1));
  const [token, code] = [fragment.get('token'), fragment.get('code') ?? ''];
  if (!token && !code) return null;
  history.replaceState(null, '', pathname + search);
  return token ? { token } : { code };
}

export async function signInByLink(): Promise<void> {
  const proof = takeProof();
  if (!proof) return;
  try {
    await signIn(proof);
  } catch (error) {
    // A second click on a used link must not end the session that the first began.
    const state = await ask('/session').catch(() => ({ session: null, provider: null }));
    await become({ ...state, notice: state.session && 'code' in proof ? null : (error as Error).message });
  }
}

export async function signOut({ by, name }: SignedIn): Promise<void> {
  const state = await ask('/sign-out', {});
  const whatStays = {
    link: '',
    token: ` The token “${name}” itself still works, until it is revoked or changed.`,
    provider: ` On a shared machine, sign out of ${state.provider?.name ?? 'your provider'} too.`,
  }[by];
  await become({ ...state, notice: `You are signed out.${whatStays}` });
}

export const CurrentSession = createContext<SignedIn | null>(null);

/** Tells whether the person's role may call an operation. */
export function useMay(): (operation: Operation) => boolean {
  const session = use(CurrentSession);
  return (operation) => !!session?.may.includes(operation);
}

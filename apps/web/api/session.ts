import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { type Operation, type SignedIn, succeeded } from '#client';
import { underBase } from './base.js';
import { queryClient, SESSION } from './cache.js';

interface State {
  session: SignedIn | null;
  /** Why the last sign-in failed, or how the last session ended. */
  notice: string | null;
}

const known = () => queryClient.getQueryData<State>(SESSION);

async function ask(path: string, body?: object): Promise<SignedIn | null> {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await (await succeeded(fetch(underBase(path), request))).json()).session;
}

async function readState(): Promise<State> {
  const [before, session] = [known(), await ask('/session')];
  if (session && !before?.session) return { session, notice: null };
  return {
    session,
    notice: before?.session && !session ? 'Your session has ended.' : (before?.notice ?? null),
  };
}

async function become(state: State): Promise<void> {
  await queryClient.cancelQueries({ queryKey: SESSION });
  queryClient.setQueryData(SESSION, state);
}

export const useSessionState = () => useQuery({ queryKey: SESSION, queryFn: readState });

export async function signIn(proof: { token: string } | { code: string }): Promise<void> {
  await become({ session: await ask('/sign-in', proof), notice: null });
}

/** Acts on `#token=…` or `#code=…`, after taking it out of the address. */
export async function signInByLink(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [token, code] = [fragment.get('token'), fragment.get('code') ?? ''];
  if (!token && !code) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    await signIn(token ? { token } : { code });
  } catch (error) {
    // A second click on a used link must not end the session that the first began.
    const session = await ask('/session').catch(() => null);
    await become({ session, notice: session && !token ? null : (error as Error).message });
  }
}

export async function signOut({ by, name }: SignedIn): Promise<void> {
  await ask('/sign-out', {});
  const aboutToken =
    by === 'token' ? ` The token “${name}” itself still works, until it is revoked or changed.` : '';
  await become({ session: null, notice: `You are signed out.${aboutToken}` });
}

export const CurrentSession = createContext<SignedIn | null>(null);

/** Tells whether the person's role may call an operation. */
export function useMay(): (operation: Operation) => boolean {
  const session = use(CurrentSession);
  return (operation) => !!session?.may.includes(operation);
}

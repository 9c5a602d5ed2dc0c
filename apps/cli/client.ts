/** Calls a running service's API. An error answer is thrown, with the problem's own words. */
export function createClient(url: string, token: string) {
  return async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${url}${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error((answer as { detail: string }).detail);
    return answer as Answer;
  };
}

/** Whether what is sent to a URL stays on this machine. */
export const isLoopback = (url: string | URL) =>
  /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

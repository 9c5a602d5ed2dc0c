import pidusage from 'pidusage';
import type { Browser as Driver } from 'playwright-core';

const MEMORY_POLL_MS = 250;
const START_MS = 30_000;

const FLAGS = [
  // No name and no address resolves, so that the browser has no network but what `traffic.ts` hands it.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  // WebRTC would send to an address without resolving it. The headless shell and Chrome name the flag apart.
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-gpu',
  '--disable-software-rasterizer',
];

/** What a browser needs to start. The rest of the environment holds passwords. */
const INHERITED = /^(?:PATH|HOME|TMPDIR|TE?MP|TZ|LANG|LD_LIBRARY_PATH|XDG_\w+|SYSTEMROOT|LOCALAPPDATA)$/i;

export interface Chromium {
  driver: Driver;
  /** Ends it at once, whether it answers or not. */
  kill(): Promise<void>;
}

/** False if there is no such process. */
function kill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** The child of this process that a browser descends from: often a script, and the head of its group. */
async function launcherOf(browserPid: number): Promise<number> {
  for (let pid = browserPid; pid > 1; ) {
    const ppid = await pidusage(pid, { maxage: MEMORY_POLL_MS }).then(
      (stats) => stats.ppid,
      () => 0,
    );
    if (ppid === process.pid) return pid;
    pid = ppid;
  }
  return browserPid;
}

/**
 * Chromium says that it has no sandbox for root, or in a container without user namespaces. In one that has
 * them but forbids chroot, as Podman without capabilities, it crashes while it sets the sandbox up.
 */
export const lacksSandbox = (launchError: string) =>
  /sandbox/i.test(launchError.split('<launching>')[0] ?? '') ||
  /:FATAL:\S*(zygote_host|sandbox\/)/.test(launchError);

/** Starts a browser in which a page's process is ended when it takes more than `pageMb`. */
export async function startChromium(
  executablePath: string,
  pageMb: number,
  onUnsandboxed: () => void,
): Promise<Chromium> {
  // Loaded late: most workers never meet a page that needs it.
  const { chromium } = await import('playwright-core');
  const launch = (chromiumSandbox: boolean) =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      args: FLAGS,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      timeout: START_MS,
      ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
    });
  const driver = await launch(true).catch((error: Error) => {
    if (!lacksSandbox(error.message)) throw error;
    onUnsandboxed();
    return launch(false);
  });
  const session = await driver.newBrowserCDPSession();
  const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const own = await Promise.all(
    (await processes()).filter(({ type }) => type === 'browser').map(({ id }) => launcherOf(id)),
  );

  // A limit on the heap would miss the document, and buffers.
  async function endSwollenPages(): Promise<void> {
    if (driver.contexts().length === 0) return;
    for (const { id } of (await processes()).filter(({ type }) => type === 'renderer'))
      if ((await pidusage(id, { maxage: MEMORY_POLL_MS })).memory > pageMb * 2 ** 20) kill(id);
  }
  function watch(): void {
    // A process may end between being listed and being measured.
    if (driver.isConnected()) setTimeout(() => endSwollenPages().then(watch, watch), MEMORY_POLL_MS).unref();
  }
  watch();

  return {
    driver,
    async kill() {
      if (!driver.isConnected()) return;
      // Its whole group, where there are groups: a helper that is left would keep its pipes open.
      for (const pid of own) if (!kill(-pid)) kill(pid);
      await new Promise((resolve) => driver.once('disconnected', resolve));
    },
  };
}

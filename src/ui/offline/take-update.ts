const OTHER_TABS_MS = 400;
/** A request that reaches the old worker as it stops, such as for the page's icon, puts the switch off until later. */
const OWN_REQUESTS_MS = 500;
const SWITCH_MS = 5000;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Runs before the app starts, which is the only time that a downloaded update is let in, and then only with
 * no other tab open. So an update cannot cut into a run, an edit or a presentation anywhere.
 */
export async function takeUpdate(): Promise<void> {
  const { serviceWorker, locks } = navigator;
  const lock = `skillscope-open ${new URL('.', location.href).pathname}`;
  const reload = (): void => location.reload();
  // This also catches a tab that starts just as another takes the update.
  if (serviceWorker.controller) serviceWorker.addEventListener('controllerchange', reload);
  try {
    const waiting = serviceWorker.controller && (await serviceWorker.getRegistration())?.waiting;
    if (waiting) {
      const signal = AbortSignal.timeout(OTHER_TABS_MS);
      const update = locks.request(lock, { signal }, async () => {
        await sleep(OWN_REQUESTS_MS);
        waiting.postMessage({ type: 'SKIP_WAITING' });
        await sleep(SWITCH_MS);
      });
      await Promise.allSettled([update]);
    }
    // Held for as long as this tab is open.
    await new Promise((held, refused) => {
      locks.request(lock, { mode: 'shared' }, () => new Promise(() => held(undefined))).catch(refused);
    });
  } finally {
    serviceWorker.removeEventListener('controllerchange', reload);
  }
}

const OTHER_TABS_MS = 400;
const SWITCH_MS = 5000;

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
      const update = locks.request(lock, { signal }, () => {
        waiting.postMessage({ type: 'SKIP_WAITING' });
        return new Promise((resolve) => setTimeout(resolve, SWITCH_MS));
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

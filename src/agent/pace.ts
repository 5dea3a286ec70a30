const SLICE_MS = 20;

/** For long loops: awaiting the result lets the page draw now and then, and throws once `signal` aborts. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      // A timer would wait a whole second in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      port1.close();
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}

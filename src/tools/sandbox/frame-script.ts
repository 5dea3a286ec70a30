const WORKER_SCRIPT = `onmessage = async ({ data, ports: [port] }) => {
  onmessage = null;
  try {
    await (await import(URL.createObjectURL(data))).default(port);
  } catch (error) {
    port.postMessage({ kind: 'crash', message: String(error?.message ?? error) });
  }
};`;

/**
 * The only script in a sandbox frame; the page's policy allows it by its hash. It hands a program and a port to
 * a worker, which cannot navigate or use WebRTC as a document could. Only a `data:` URL can start a module
 * worker in an opaque origin.
 */
export const FRAME_SCRIPT = `onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  onmessage = null;
  self.worker = new Worker('data:text/javascript,${encodeURIComponent(WORKER_SCRIPT).replaceAll("'", '%27')}', { type: data.type });
  self.worker.postMessage(data.program, [...ports]);
};`;

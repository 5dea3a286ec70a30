/** The next message on a port. Later ones wait for the next listener only if it is set in the same task. */
export const nextMessage = <T>(port: MessagePort): Promise<T> =>
  new Promise((resolve) => (port.onmessage = ({ data }: MessageEvent<T>) => resolve(data)));

/** Sends a message together with a port for the reply. */
export async function call<T>(port: MessagePort, message: unknown): Promise<T> {
  const { port1, port2 } = new MessageChannel();
  port.postMessage(message, [port2]);
  const reply = await nextMessage<T>(port1);
  port1.close();
  return reply;
}

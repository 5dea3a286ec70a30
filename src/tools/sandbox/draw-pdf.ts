import * as v from 'valibot';
import { isolate } from './isolation.ts';
import { LIMITS } from './limits.ts';
import source from './pdf/main.ts?bundled';
import { nextMessage } from './ports.ts';

const Drawing = v.object({ png: v.instance(Uint8Array), pageCount: v.pipe(v.number(), v.integer()) });
const Reply = v.union([Drawing, v.object({ message: v.string() })]);

/** A browser's own viewer refuses sandboxed frames, so a PDF is read where scripts run, and only a picture comes out. */
export async function drawPdf(
  bytes: Uint8Array,
  pageNumber: number,
  signal: AbortSignal,
): Promise<v.InferOutput<typeof Drawing>> {
  const finished = new AbortController();
  const life = AbortSignal.any([signal, finished.signal, AbortSignal.timeout(LIMITS.seconds * 1000)]);
  const port = isolate({ source, type: 'module' }, life);
  port.postMessage({ bytes, pageNumber });
  const ended = new Promise((resolve) => (life.onabort = () => resolve({ message: 'It took too long.' })));
  const reply = await Promise.race([nextMessage(port), ended]);
  finished.abort();
  const drawing = v.parse(Reply, reply);
  if ('message' in drawing) throw new Error(drawing.message);
  return drawing;
}

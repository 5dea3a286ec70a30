import { getDocument } from 'unpdf/pdfjs';
import { nextMessage } from '../ports.ts';

const LONG_SIDE = 1600;

/** Draws one page of a PDF as a PNG. */
export default async function main(port: MessagePort): Promise<void> {
  const { bytes, pageNumber } = await nextMessage<{ bytes: Uint8Array; pageNumber: number }>(port);
  // All that PDF.js needs of a document, which a worker lacks.
  const ownerDocument = {
    fonts: (self as unknown as Document).fonts,
    createElement: () => new OffscreenCanvas(1, 1),
  } as unknown as Document;
  const pdf = await getDocument({ data: bytes, ownerDocument, useWorkerFetch: false, verbosity: 0 }).promise;
  const page = await pdf.getPage(Math.min(pageNumber, pdf.numPages));
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: LONG_SIDE / Math.max(width, height) });
  const canvas = new OffscreenCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  // Drawing for the screen waits for animation frames, which a hidden frame does not get.
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise;
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  port.postMessage({ png, pageCount: pdf.numPages });
}

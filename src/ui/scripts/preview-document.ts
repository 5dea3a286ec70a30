import DOMPurify from 'dompurify';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/**
 * A page for a sandboxed frame. The frame stops scripts and the policy stops requests. Neither stops the
 * connections that `<link>`, links and frames open ahead of time, nor a refresh, so those are taken out.
 */
export function previewDocument(html: string): string {
  const clean = DOMPurify.sanitize(html, {
    WHOLE_DOCUMENT: true,
    FORBID_ATTR: ['href', 'xlink:href', 'action'],
  });
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${clean}`;
}

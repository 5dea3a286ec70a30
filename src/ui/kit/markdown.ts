import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import morphdom from 'morphdom';

const TAGS =
  'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul'.split(
    ' ',
  );

function asText(text: string): string {
  return Object.assign(document.createElement('span'), { textContent: text }).innerHTML;
}

// HTML is shown as it was written, and images are named rather than fetched.
const marked = new Marked({
  renderer: {
    html: ({ text }) => asText(text),
    image: ({ text }) => asText(`[image: ${text}]`),
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

function render(text: string): DocumentFragment {
  const fragment = DOMPurify.sanitize(marked.parse(text, { async: false }), {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ['href'],
    ALLOWED_URI_REGEXP: /^(https?|mailto):/i,
    RETURN_DOM_FRAGMENT: true,
  })!;
  for (const link of fragment.querySelectorAll('a'))
    Object.assign(link, { target: '_blank', rel: 'noreferrer', title: link.href });
  return fragment;
}

/** Changes only what differs, so that a reply that streams in is not laid out anew, and keeps its selection. */
export function showMarkdown(element: Element, text: string): void {
  const next = document.createElement('div');
  next.append(render(text));
  morphdom(element, next, { childrenOnly: true, onBeforeElUpdated: (from, to) => !from.isEqualNode(to) });
}

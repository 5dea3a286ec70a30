import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tinted = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;
const underlined = (colour: string, style: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline ${style} var(${colour}) 1px`,
  textUnderlineOffset: '3px',
});

/** Every colour is one of the page's, so light and dark need no second theme. */
const chrome = EditorView.theme({
  '&': { height: '100%', fontSize: '0.82rem', color: 'var(--text)', backgroundColor: 'var(--surface)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.65' },
  '.cm-content': { padding: '0.6rem 0 3rem', caretColor: 'var(--text)' },
  '.cm-content:focus-visible': { outline: 'none' },
  '.cm-line': { padding: '0 0.9rem 0 0.7rem' },
  '.cm-gutters': { border: 'none', color: 'var(--muted)', backgroundColor: 'var(--surface)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.2rem', padding: '0 0.5rem 0 0' },
  '.cm-activeLine': { backgroundColor: tinted('--accent', 6) },
  '.cm-activeLineGutter': { color: 'var(--text)', backgroundColor: 'transparent' },
  '.cm-selectionMatch, .cm-searchMatch': { backgroundColor: tinted('--warning', 20) },
  '.cm-searchMatch-selected': { backgroundColor: tinted('--warning', 38) },
  '.cm-specialChar': { color: 'var(--danger)' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-lintRange-error': underlined('--danger', 'wavy'),
  '.cm-lintRange-warning': underlined('--warning', 'wavy'),
  '.cm-lintRange-info': underlined('--muted', 'dotted'),
  '.cm-diagnostic': { maxWidth: '26rem', padding: '0.4rem 0.6rem', fontFamily: 'var(--font)' },
  '.cm-tooltip': {
    overflow: 'hidden',
    border: '1px solid var(--line)',
    borderRadius: 'var(--radius)',
    backgroundColor: 'var(--surface)',
    boxShadow: 'var(--shadow)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '0.25rem 0.6rem', fontFamily: 'var(--mono)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { color: 'var(--text)', background: 'var(--selected)' },
  '.cm-completionDetail': { color: 'var(--muted)', font: 'var(--small) var(--font)' },
  '.cm-panels': { borderColor: 'var(--line)', color: 'var(--text)', backgroundColor: 'var(--sunken)' },
  '.cm-panel.cm-search': { padding: '0.4rem 1.6rem 0.4rem 0.6rem' },
  '.cm-panel.cm-search label': { display: 'inline-flex', flexDirection: 'row', alignItems: 'center' },
  '.cm-textfield, .cm-button': {
    width: 'auto',
    border: '1px solid var(--line-strong)',
    borderRadius: '6px',
    fontSize: 'var(--small)',
    background: 'var(--surface)',
  },
});

const syntax = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  {
    tag: [tags.comment, tags.meta, tags.processingInstruction, tags.contentSeparator],
    color: 'var(--muted)',
  },
  { tag: [tags.definition(tags.propertyName), tags.keyword], color: 'var(--accent)' },
  { tag: [tags.string, tags.monospace, tags.link, tags.url], color: 'var(--resource)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--tool)' },
]);

export const theme = [chrome, syntaxHighlighting(syntax)];

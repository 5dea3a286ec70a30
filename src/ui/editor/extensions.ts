import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { suggest } from '../../workspace/suggestions.ts';
import { lineMarks } from './line-marks.ts';
import type { OpenFile } from './open-file.svelte.ts';
import { loadSurroundings } from './surroundings.ts';
import { theme } from './theme.ts';

function completeIn(path: string): CompletionSource {
  return async (context) => {
    const word = context.matchBefore(/[\p{L}\p{N}_][\p{L}\p{N}_./-]*/u);
    if (!word && !context.explicit && !context.matchBefore(/\]\(/)) return null;
    const from = word?.from ?? context.pos;
    const options = suggest(path, context.state.sliceDoc(0, from), await loadSurroundings());
    return { from, options, validFor: /^[\p{L}\p{N}_./-]*$/u };
  };
}

/** These belong to the file and not to a view, as the file keeps its state between views. */
export function extensionsFor(file: OpenFile, language: Extension): Extension {
  const completions = [{ autocomplete: completeIn(file.path) }];
  return [
    language,
    theme,
    lineNumbers(),
    lineMarks,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    history(),
    search({ top: true }),
    autocompletion({ icons: false }),
    EditorState.languageData.of(() => completions),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'File contents', tabindex: '0' }),
    keymap.of([
      { key: 'Mod-s', run: () => Boolean(file.sync()) },
      { key: 'Tab', run: acceptCompletion },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
    EditorView.domEventHandlers({ blur: () => void file.sync() }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      file.editorState = state;
      const text = docChanged ? state.doc.toString() : file.text;
      if (text !== file.text) file.edit(text);
    }),
  ];
}

/** Changes only what differs, so that the cursor and the scroll position stay. */
export function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const most = Math.min(shown.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && shown[start] === text[start]) start++;
  while (start + end < most && shown.at(-end - 1) === text.at(-end - 1)) end++;
  const changes = { from: start, to: shown.length - end, insert: text.slice(start, text.length - end) };
  view.dispatch({ changes, annotations: isolateHistory.of('full') });
}

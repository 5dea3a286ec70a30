import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readText, undoChanges } from '../../src/agent/files.ts';
import { MemoryFiles, writesOf } from '../../src/agent/memory-files.ts';
import { decodeForEditing, encodeEdited } from '../../src/skills/encoding.ts';
import { encodeText } from '../../src/skills/text.ts';
import { noteOf, rescueDraft } from '../../src/workspace/draft-rescue.ts';
import { Draft, loadBase } from '../../src/workspace/draft.ts';
import { planDelete, planMove } from '../../src/workspace/file-changes.ts';
import { searchFiles } from '../../src/workspace/search-files.ts';

async function open(text = 'one\n') {
  const files = await MemoryFiles.from({ '/a.md': text });
  const draft = new Draft(files, '/a.md', await loadBase(files, '/a.md'));
  const stored = () => readText(files, '/a.md');
  return { files, draft, stored, writeElsewhere: (text) => files.commit(writesOf({ '/a.md': text })) };
}

describe('saving', () => {
  test.each([
    ['a\r\nb\r\n', 'a\nx\nb\n', 'a\r\nx\r\nb\r\n'],
    ['\uFEFFa\n', 'ab\n', '\uFEFFab\n'],
    ['a\r\nb\nc\r\nd\n', 'a\nb\ncc\nd\n', 'a\r\nb\ncc\r\nd\n'],
  ])('keeps the form of %j', (original, edited, saved) => {
    expect(encodeEdited(edited, encodeText(original))).toEqual(encodeText(saved));
  });

  test('always stores the text that was typed', () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom('a', 'b', '\n', ...units) });
    fc.assert(
      fc.property(text('\r\n', '\r'), text(), (original, edited) => {
        expect(decodeForEditing(encodeEdited(edited, encodeText(original)))).toBe(edited);
      }),
      { seed: 2, numRuns: 3000 },
    );
  });

  test('typing during a save is kept for the next one', async () => {
    const { draft, stored } = await open();
    draft.edit('two\n');
    const saving = draft.sync();
    await Promise.resolve();
    draft.edit('three\n');
    await saving;
    expect([await stored(), draft.status.kind]).toEqual(['two\n', 'unsaved']);
    await draft.sync();
    expect([await stored(), draft.status.kind]).toEqual(['three\n', 'saved']);
  });

  test('a failed save keeps the text and can be repeated', async () => {
    const { files, draft, stored } = await open();
    files.commit = () => Promise.reject(new Error('Storage is full.'));
    draft.edit('two\n');
    await draft.sync();
    expect(draft.status).toEqual({ kind: 'failed', message: 'Storage is full.' });
    delete files.commit;
    await draft.sync();
    expect(await stored()).toBe('two\n');
  });
});

describe('a change from elsewhere', () => {
  test('is taken up when nothing was typed', async () => {
    const { draft, writeElsewhere } = await open();
    await writeElsewhere('theirs\n');
    await draft.sync();
    expect(draft).toMatchObject({ text: 'theirs\n', status: { kind: 'saved' } });
  });

  test.each([
    ['keepMine', 'mine\n'],
    ['takeTheirs', 'theirs\n'],
  ])('is never overwritten until %s', async (choice, text) => {
    const { draft, stored, writeElsewhere } = await open();
    draft.edit('mine\n');
    await writeElsewhere('theirs\n');
    await draft.sync();
    await draft.sync();
    expect([draft.status.kind, draft.text, await stored()]).toEqual(['conflict', 'mine\n', 'theirs\n']);
    await draft[choice]();
    expect([draft.status.kind, draft.text, await stored()]).toEqual(['saved', text, text]);
  });
});

describe('typing left by a closed tab', () => {
  test('goes into the file, even if an earlier save got through', async () => {
    const { files, draft, stored } = await open();
    draft.edit('two\n');
    const saving = draft.sync();
    await Promise.resolve();
    draft.edit('three\n');
    const note = noteOf(draft);
    await saving;
    expect(await rescueDraft(files, note)).toBeUndefined();
    expect(await stored()).toBe('three\n');
  });

  test('goes into a copy if the file has moved on', async () => {
    const { files, draft, stored, writeElsewhere } = await open();
    draft.edit('mine\n');
    await writeElsewhere('theirs\n');
    const copy = await rescueDraft(files, noteOf(draft));
    expect([await stored(), await readText(files, copy)]).toEqual(['theirs\n', 'mine\n']);
  });
});

describe('the tree’s changes', () => {
  const sample = () => MemoryFiles.from({ '/a/x': 'Find (me)', '/a/b/y': '2', '/ab': '\0find (me)' });
  const pathsOf = (files) => [...files.entries.keys()].sort();

  test('move and delete whole folders, and can be undone', async () => {
    const files = await sample();
    await files.commit(planMove(files, '/a/', '/c/d/'));
    expect(pathsOf(files)).toEqual(['/ab', '/c/d/b/y', '/c/d/x']);
    const revisions = await files.commit(planDelete(files, '/c/'));
    expect(pathsOf(files)).toEqual(['/ab']);
    await files.commit(undoChanges(revisions));
    expect(await readText(files, '/c/d/b/y')).toBe('2');
  });

  test('never replace anything', async () => {
    const files = await sample();
    expect(() => planMove(files, '/a/x', '/ab')).toThrow('already exists');
    expect(() => planMove(files, '/ab', '/a/b')).toThrow('already exists');
    expect(() => planMove(files, '/a/', '/a/b/c/')).toThrow('into itself');
    expect(planMove(files, '/a/', '/a')).toEqual([]);
  });

  test('search is literal, in any case, and leaves out binary files', async () => {
    const hits = [];
    for await (const batch of searchFiles(await sample(), 'find (')) hits.push(...batch);
    expect(hits).toEqual([{ path: '/a/x', line: 1, parts: ['', 'Find (', 'me)'] }]);
  });
});

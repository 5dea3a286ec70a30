import type { Offered } from '../../workspace/import/from-files.ts';
import { app } from '../state/app.svelte.ts';

/** Files and folders, or text that is a GitHub URL or a `SKILL.md`. */
export type ImportSource = Offered[] | string;

/** Everything that is picked, dropped or pasted passes through here. */
export function receive(source: ImportSource): void {
  if (source.length > 0) app.dialog = { kind: 'import', source };
}

export function receivePicked({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  receive([...(input.files ?? [])]);
  // Otherwise picking the same file again would be no change.
  input.value = '';
}

/** A transfer is emptied when its event ends, so this cannot wait. Only folders need to stay entries. */
export const filesIn = ({ items }: DataTransfer): Offered[] =>
  [...items].flatMap((item): Offered | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });

import { SCRATCH, type FileEntry, type Files } from './files.ts';
import { AGENT_FILE, TOOLS_FOLDER } from './settings.ts';

export const reachOf = (sources: readonly string[]): string[] => [...new Set([...sources, SCRATCH])];

/** The agent's own settings and tools stay out of reach even when a source covers them. */
export function isWithin(reach: readonly string[], path: string): boolean {
  const lowerCase = path.toLowerCase();
  if (lowerCase === AGENT_FILE || lowerCase.startsWith(TOOLS_FOLDER)) return false;
  return reach.some((folder) => path.startsWith(folder));
}

/** A live view of `files` that holds, and can change, only what is within `reach`. */
export function restrictFiles(files: Files, reach: readonly string[]): Files {
  let view: { of: Files['entries']; entries: Map<string, FileEntry> } | undefined;
  return {
    get entries() {
      if (view?.of !== files.entries) {
        view = { of: files.entries, entries: new Map() };
        for (const [path, entry] of view.of) if (isWithin(reach, path)) view.entries.set(path, entry);
      }
      return view.entries;
    },
    readVersions: (versions) => files.readVersions(versions),
    commit(changes, author) {
      const outside = changes.find(({ path }) => !isWithin(reach, path));
      if (!outside) return files.commit(changes, author);
      return Promise.reject(new Error(`${outside.path} is out of reach. Use ${reach.join(' or ')}.`));
    },
  };
}

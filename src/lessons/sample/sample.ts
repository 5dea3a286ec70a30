const FOLDER = './files';
const contents = import.meta.glob<string>('./files/**/*', { query: '?raw', import: 'default', eager: true });

export const SAMPLE_NAME = 'Sales assistant';

/** The sample workspace, by path. */
export const SAMPLE_FILES: Record<string, string> = Object.fromEntries(
  Object.entries(contents).map(([path, text]) => [path.slice(FOLDER.length), text]),
);

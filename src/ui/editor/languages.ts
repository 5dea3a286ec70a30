import type { Extension } from '@codemirror/state';

/** Each language loads when a file first needs it. */
export async function languageOf(path: string): Promise<Extension> {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  if (extension === 'md') {
    const [{ markdown }, { yamlFrontmatter }] = await Promise.all([
      import('@codemirror/lang-markdown'),
      import('@codemirror/lang-yaml'),
    ]);
    return yamlFrontmatter({ content: markdown({ completeHTMLTags: false }) });
  }
  if (/^ya?ml$/.test(extension)) return (await import('@codemirror/lang-yaml')).yaml();
  if (extension === 'json') return (await import('@codemirror/lang-json')).json();
  if (extension === 'py') return (await import('@codemirror/lang-python')).python();
  if (/^[cm]?[jt]sx?$/.test(extension)) {
    const options = { typescript: extension.includes('t'), jsx: extension.endsWith('x') };
    return (await import('@codemirror/lang-javascript')).javascript(options);
  }
  return [];
}

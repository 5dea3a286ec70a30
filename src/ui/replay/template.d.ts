declare module 'virtual:replay-template' {
  /** The replay's page, whole but for its data. See build/replay-template.ts. */
  const html: string;
  export default html;
}

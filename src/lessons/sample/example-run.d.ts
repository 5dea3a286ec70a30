declare module 'virtual:example-run' {
  const events: import('../../agent/events.ts').ThreadEvent[];
  export default events;
}

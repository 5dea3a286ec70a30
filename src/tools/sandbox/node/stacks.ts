/** Node prints an error as its stack. In Firefox that lacks the message, so it is given Node's form. */
export function installNodeStacks(): void {
  const inherited = Object.getOwnPropertyDescriptor(Error.prototype, 'stack');
  if (!inherited?.get) return;
  Object.defineProperty(Error.prototype, 'stack', {
    ...inherited,
    get(this: Error): string {
      const frames = (inherited.get!.call(this) as string).trimEnd();
      return `${String(this)}\n${frames.replace(/^(.*?)@(.*)$/gm, '    at $1 ($2)')}`;
    },
  });
}

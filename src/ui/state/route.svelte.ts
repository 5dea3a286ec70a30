const pathInAddress = (): string => location.hash.slice(1) || '/';

/** The part of the address after `#`, such as `/learn/pinning`. The workbench is `/`. */
class Route {
  #path = $state(pathInAddress());

  constructor() {
    addEventListener('hashchange', () => (this.#path = pathInAddress()));
  }

  get path(): string {
    return this.#path;
  }

  /** Adds an entry to the history, so that Back returns. */
  readonly go = (path: string): void => {
    location.hash = this.#path = path;
  };
}

export const route = new Route();

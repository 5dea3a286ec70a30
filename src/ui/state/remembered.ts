const FORMAT = 1;

type Area = 'localStorage' | 'sessionStorage';

/** Small values in web storage. Where the browser blocks it, they last as long as the page. */
export function recall<Value>(key: string, area: Area = 'localStorage'): Value | undefined {
  try {
    const stored = JSON.parse(window[area].getItem(`skillscope.${key}`) ?? '{}') as {
      format?: number;
      value?: Value;
    };
    return stored.format === FORMAT ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. An undefined value is removed. */
export function remember(key: string, value: unknown, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) window[area].removeItem(`skillscope.${key}`);
    else window[area].setItem(`skillscope.${key}`, JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false;
  }
}

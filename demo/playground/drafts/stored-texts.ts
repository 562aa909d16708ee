/** The texts under one prefix of a browser's storage, which may be full or switched off. */
export class StoredTexts {
  constructor(
    private readonly area: 'localStorage' | 'sessionStorage',
    private readonly prefix: string,
  ) {}

  private use<T>(action: (storage: Storage) => T): T | undefined {
    try {
      return action(window[this.area]);
    } catch {
      return;
    }
  }

  get names(): string[] {
    const keys = this.use(Object.keys) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  get(name: string): string | undefined {
    return this.use((storage) => storage.getItem(this.prefix + name)) ?? undefined;
  }

  /** Nothing for a text that is missing or not JSON. */
  parse<T>(name: string): T | undefined {
    return this.use(() => JSON.parse(this.get(name)!)) ?? undefined;
  }

  /** Whether the browser kept it. */
  set(name: string, text: string): boolean {
    return this.use((storage) => (storage.setItem(this.prefix + name, text), true)) ?? false;
  }

  /** Keeps a value as JSON. If there is no room the old one goes too, since it would pass for the present one. */
  replace(name: string, value: unknown): void {
    if (!this.set(name, JSON.stringify(value))) this.delete(name);
  }

  delete(name: string): void {
    this.use((storage) => storage.removeItem(this.prefix + name));
  }
}

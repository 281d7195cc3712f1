// The browser's storage, which may be missing, blocked or full, and is shared by all its tabs.

export class LocalStore {
  /** @type {Map<string, unknown>} Values that storage refused, which last as long as the page. */
  #unstored = new Map();
  #prefix;
  /** @type {Storage | null} */
  #storage = null;

  /**
   * @param {string} prefix names the format and the site, since sub-paths share one storage
   * @param {Storage | null} [storage] by default, `localStorage`
   */
  constructor(prefix, storage) {
    this.#prefix = prefix;
    // With cookies blocked, merely naming localStorage throws.
    this.#storage = storage === undefined ? attempt(() => localStorage) : storage;
  }

  /**
   * @param {string} name
   * @returns {any} whatever was set, which the caller must check, or null
   */
  get(name) {
    return this.#unstored.get(name) ?? attempt(() => JSON.parse(this.read(name) ?? ""));
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    if (this.write(name, JSON.stringify(value))) this.#unstored.delete(name);
    else this.#unstored.set(name, value);
  }

  /** @param {string} name */
  read(name) {
    return attempt(() => this.#storage?.getItem(this.#prefix + name));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @returns {boolean} whether it was stored
   */
  write(name, text) {
    attempt(() => this.#storage?.setItem(this.#prefix + name, text));
    return this.read(name) === text;
  }

  /** @param {string} name */
  remove(name) {
    this.#unstored.delete(name);
    attempt(() => this.#storage?.removeItem(this.#prefix + name));
  }

  /**
   * @param {string} start
   * @returns {string[]} the stored names that begin so
   */
  names(start) {
    const storage = this.#storage;
    const keys = attempt(() => storage && Array.from(storage, (_, index) => storage.key(index)));
    return (keys ?? []).flatMap((key) =>
      key?.startsWith(this.#prefix + start) ? key.slice(this.#prefix.length) : [],
    );
  }
}

/**
 * @template T
 * @param {() => T | undefined} action
 * @returns {T | null} null if it threw
 */
export function attempt(action) {
  try {
    return action() ?? null;
  } catch {
    return null;
  }
}

/** An id for a tab or a run. `crypto.randomUUID` is missing on plain HTTP. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}

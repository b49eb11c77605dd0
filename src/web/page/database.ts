// IndexedDB, with promises.

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

/** A database of two stores: records by their `id`, and the larger parts that belong to them. */
export class Database {
  private opened: Promise<IDBDatabase> | undefined;

  constructor(
    private readonly name: string,
    private readonly stores: [string, string],
  ) {}

  /** Does all of `act` or none of it, while no other tab can write. */
  async transact<T>(
    act: (records: IDBObjectStore, parts: IDBObjectStore) => Promise<T>,
  ): Promise<T> {
    this.opened ??= this.open();
    let transaction: IDBTransaction;
    try {
      transaction = (await this.opened).transaction(this.stores, "readwrite");
    } catch (error) {
      // The next try opens it again, in case the browser allows it by then.
      this.opened = undefined;
      throw error;
    }
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = (): void => reject(transaction.error);
    });
    const acted = act(
      transaction.objectStore(this.stores[0]),
      transaction.objectStore(this.stores[1]),
    );
    acted.catch(() => transaction.error ?? transaction.abort()).catch(() => {});
    return (await Promise.all([acted, committed]))[0];
  }

  erase(): Promise<void> {
    return this.transact(async (records, parts) => {
      records.clear();
      parts.clear();
    });
  }

  private async open(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore(this.stores[0], { keyPath: "id" });
      request.result.createObjectStore(this.stores[1]);
    };
    const database = await result(request);
    database.onclose = database.onversionchange = (): void => {
      database.close();
      this.opened = undefined;
    };
    return database;
  }
}

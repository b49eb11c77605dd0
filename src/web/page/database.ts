// A database of two stores: records by their `id`, and the larger parts that belong to them.

import { type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";

export type Store = IDBPObjectStore<unknown, string[], string, "readwrite">;

export class Database {
  private opened: Promise<IDBPDatabase> | undefined;

  constructor(
    private readonly name: string,
    private readonly stores: [string, string],
  ) {}

  /** Does all of `act` or none of it, while no other tab can write. */
  async transact<T>(act: (records: Store, parts: Store) => Promise<T>): Promise<T> {
    this.opened ??= this.open();
    const transaction = await this.opened
      .then((database) => database.transaction([...this.stores], "readwrite"))
      .catch((error) => {
        // The next try opens it again, in case the browser allows it by then.
        this.opened = undefined;
        throw error;
      });
    const [records, parts] = this.stores;
    const acted = act(transaction.objectStore(records), transaction.objectStore(parts));
    acted.catch(() => transaction.error ?? transaction.abort()).catch(() => {});
    return (await Promise.all([acted, transaction.done]))[0];
  }

  erase(): Promise<void> {
    return this.transact(async (records, parts) => {
      await records.clear();
      await parts.clear();
    });
  }

  private async open(): Promise<IDBPDatabase> {
    const [records, parts] = this.stores;
    const close = (): void => {
      database.close();
      this.opened = undefined;
    };
    const database: IDBPDatabase = await openDB(this.name, 1, {
      upgrade(empty) {
        empty.createObjectStore(records, { keyPath: "id" });
        empty.createObjectStore(parts);
      },
      blocking: close,
      terminated: close,
    });
    return database;
  }
}

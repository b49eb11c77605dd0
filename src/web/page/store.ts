// The games that this browser keeps. `Game` is a released format: every later page must read it.

import type { LogLine, Memory } from "./protocol";

/** Tells this page's WebAssembly module from that of any other release. */
declare const BUILD: string;

const NAME = "fairground";
const VERSION = 1;
const MOST_GAMES = 20;

export interface Game {
  id: string;
  /** The seed that the tab's address named, and the session's own. */
  link: string | null;
  seed: string;
  played: number;
  recording: string;
  log: LogLine[];
  history: string[];
  build?: string;
}

/** What was written last, so that only the pieces of memory that changed are written again. */
let written: { id: string; memory: Memory } | undefined;
let opened: Promise<IDBDatabase> | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore("games", { keyPath: "id" });
    request.result.createObjectStore("memory");
  };
  request.addEventListener("success", () => {
    // Every tab starts again when one erases the games, or a later release upgrades them.
    request.result.onversionchange = (): void => {
      request.result.close();
      location.reload();
    };
  });
  return result(request);
}

/** Does all of `act` or none of it. */
async function transact<T>(
  act: (games: IDBObjectStore, memory: IDBObjectStore) => Promise<T>,
): Promise<T> {
  opened ??= open();
  const transaction = (await opened).transaction(["games", "memory"], "readwrite");
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = (): void => reject(transaction.error);
  });
  const acted = act(transaction.objectStore("games"), transaction.objectStore("memory"));
  acted.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([acted, committed]))[0];
}

function piecesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}

async function latestFirst(games: IDBObjectStore): Promise<Game[]> {
  const all: Game[] = await result(games.getAll());
  return all.sort((one, other) => other.played - one.played);
}

export function savedGames(): Promise<Game[]> {
  return transact(latestFirst).catch(() => []);
}

/** Only the release that saved a session's memory can use it. */
export function memoryOf({ id, build }: Game): Promise<Memory> {
  const read = async (_: IDBObjectStore, memory: IDBObjectStore): Promise<Memory> =>
    build === BUILD ? result(memory.getAll(piecesOf(id))) : [];
  return transact(read).catch(() => []);
}

/** The games to drop for a new one: first those that a later one holds whole, then the oldest. */
function surplus(games: Game[], newcomer: Game): Game[] {
  const isHeld = (game: Game, index: number): boolean =>
    [newcomer, ...games.slice(0, index)].some(({ recording }) =>
      recording.startsWith(game.recording),
    );
  const held = games.filter(isHeld);
  return [...games.filter((game) => !held.includes(game)), ...held].slice(MOST_GAMES - 1);
}

/** Says whether it worked. */
export async function save(game: Game, memory: Memory): Promise<boolean> {
  try {
    await transact(async (games, pieces) => {
      // Another tab may have dropped this game to make room.
      const isStored = (await result(games.count(game.id))) > 0;
      for (const { id } of isStored ? [] : surplus(await latestFirst(games), game)) {
        games.delete(id);
        pieces.delete(piecesOf(id));
      }
      const known = isStored && written?.id === game.id ? written.memory : [];
      if (known.length === 0) pieces.delete(piecesOf(game.id));
      for (const [index, piece] of memory.entries()) {
        if (piece !== known[index]) pieces.put(piece, [game.id, index]);
      }
      games.put({ ...game, build: BUILD });
    });
    written = { id: game.id, memory };
    sessionStorage.setItem(NAME, game.id);
    return true;
  } catch {
    return false;
  }
}

/** The game that this tab had before it was reloaded, or that it was copied with. */
export function idOfThisTab(): string | null {
  try {
    return sessionStorage.getItem(NAME);
  } catch {
    return null;
  }
}

export async function eraseAll(): Promise<void> {
  await result(indexedDB.deleteDatabase(NAME));
}

// Games that were saved in version 1. Each becomes a piece of work.

import { idOfSeed, OWN } from "./address";
import { Database } from "./database";
import { isSame } from "./files";
import { filesOfOldWork, functionsIn, seedOf } from "./helper";
import type { LogLine } from "./protocol";
import { type Change, idOfCopy, read, UNSTORED, write } from "./store";

interface Game {
  id: string;
  /** The seed that the tab's address named, and the session's own. */
  link: string | null;
  seed: string;
  played: number;
  recording: string;
  log: LogLine[];
  history: string[];
}

const database = new Database("fairground", ["games", "memory"]);

async function keep({ link, seed, played, recording, log, history }: Game): Promise<void> {
  const files = filesOfOldWork(recording, functionsIn(history));
  if (!recording && files.length === 0) return;
  const linked = link === null ? undefined : seedOf(link);
  const home = linked && "Ok" in linked ? idOfSeed(linked.Ok) : OWN;
  const there = (await read(home))?.contents;
  // Version 1 holds a copy for each visit.
  if (there?.recording.startsWith(recording) && (files.length === 0 || isSame(there.files, files)))
    return;
  const commands = Math.max(0, recording.split("\n").length - 2);
  const summary = {
    title: `Seed ${seed}`,
    contents: `${commands} command${commands === 1 ? "" : "s"}`,
    file_name: `game-${seed.replace(/[^\p{L}\p{N}]+/gu, "-")}.jsonl`,
  };
  const change: Change = {
    isWhole: true,
    summary,
    played,
    files,
    play: { recording, log, history },
  };
  if (there || (await write(home, UNSTORED, change)) === "stale") {
    await write(idOfCopy(), UNSTORED, change);
  }
}

/** A game leaves the old store only once it is in the new one. */
export async function bringOverOldGames(): Promise<void> {
  const games: Game[] = await database.transact((all) => all.getAll());
  // A link leads to its longest game, since a glance could make any of them the latest.
  games.sort(
    (one, other) => other.recording.length - one.recording.length || other.played - one.played,
  );
  for (const game of games) {
    await keep(game);
    await database.transact(async (all, memory) => {
      await all.delete(game.id);
      await memory.delete(IDBKeyRange.bound([game.id], [game.id, []]));
    });
  }
}

export function eraseOldGames(): Promise<void> {
  return database.erase();
}

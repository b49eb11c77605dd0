// A tab's session: each request is run, saved, and only then shown.

import { download, element } from "./dom";
import { type Engine, type Listener, PATIENCE } from "./engine";
import { columns, lastOf, remark, scrollToEnd, showEarlier, Turn } from "./log";
import type { Job, LogLine, PageRequest, View } from "./protocol";
import { type Game, idOfThisTab, memoryOf, save } from "./store";

/** Work that takes longer is shown as it goes. */
const QUICK = 250;

const CRASHED = "That was too much for the browser, so it is undone. Your session is as it was.";
const REWOUND = "Stop went back to the first moment of that line, and undid the rest of it.";
const OTHER_RELEASE = "This page has changed since your last visit, so variables are not kept.";

export interface Front {
  draw(view: View): void;
  /** Adds to the history, and gives all of it. */
  history(entries: string[]): string[];
}

function random(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

function newId(): string {
  return `${Date.now()}-${random()}`;
}

function seedInLink(): string | null {
  // In a link that someone has typed, a plus is a plus.
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("seed");
}

/** Anything but a reload may be a second tab, which must save a copy of its own. */
function isReload(): boolean {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
}

export class Session {
  view: View | undefined;
  private id = newId();
  private log: LogLine[] = [];
  private readonly link = seedInLink();
  private onStop = (): void => {};

  constructor(
    private readonly engine: Engine,
    private readonly front: Front,
  ) {}

  /** Goes back to this tab's game or to the link's, or else greets. `games` has the latest first. */
  async begin(games: Game[]): Promise<void> {
    const own = games.find(({ id, link }) => id === idOfThisTab() && link === this.link);
    // A link names its game, so `resume` must not put another in its place.
    const last = games.find((game) => this.link === null && game !== own && game.recording);
    const greeting = new Turn();
    const fresh = await this.start(last, greeting);
    const linked = games.find(({ seed }) => this.link !== null && seed === fresh.seed);
    const earlier = own ?? linked;
    if (!earlier) return this.conclude(fresh, greeting);

    this.engine.restore(await memoryOf(earlier));
    const restored = await this.quietly({ request: { kind: "view" }, columns: columns() });
    this.log = earlier.log;
    showEarlier(this.log);
    if (restored) {
      if (own && isReload()) this.id = own.id;
      await this.conclude(restored, new Turn());
      return scrollToEnd();
    }
    const notice = new Turn();
    this.engine.restore([]);
    this.view = await this.start(earlier, earlier.recording ? new Turn() : notice);
    notice.add([remark("warning", OTHER_RELEASE)]);
    await this.ask(
      earlier.recording ? { kind: "submit", text: "resume" } : { kind: "view" },
      notice,
    );
  }

  async ask(request: PageRequest, turn = new Turn(), bytes?: Uint8Array): Promise<void> {
    const bar = element("progress", HTMLProgressElement);
    const began = performance.now();
    let [lastShown, isRewound] = [began, false];
    const listener: Listener = {
      show(lines: LogLine[]): void {
        lastShown = performance.now();
        turn.add(lines);
      },
      progress(share: number): void {
        bar.value = share;
      },
    };
    this.onStop = (): void => {
      isRewound = lastShown - began > PATIENCE;
      turn.clear();
    };
    const slow = setTimeout(() => {
      bar.hidden = false;
      turn.reveal();
    }, QUICK);
    const view = await this.engine.run({ request, bytes, columns: columns() }, listener);
    clearTimeout(slow);
    bar.hidden = true;
    bar.removeAttribute("value");
    if (isRewound) turn.add([remark("faint", REWOUND)]);
    if (view) return this.conclude(view, turn);
    const typed = turn.lines.filter((line) => line.typed);
    turn.clear();
    turn.add([...typed, remark("bad", CRASHED)]);
    turn.reveal();
  }

  /** Says whether anything was running. */
  stop(): boolean {
    const wasRunning = this.engine.stop();
    if (wasRunning) this.onStop();
    return wasRunning;
  }

  private quietly(job: Job, turn = new Turn()): Promise<View | undefined> {
    return this.engine.run(job, { show: (lines) => turn.add(lines), progress: () => {} });
  }

  private async start(last: Game | undefined, turn: Turn): Promise<View> {
    const last_game = last?.recording
      ? {
          recording: last.recording,
          age_seconds: Math.max(0, Math.round((Date.now() - last.played) / 1000)),
        }
      : null;
    const beginning = { link: this.link, random: random(), last_game, columns: columns() };
    const job: Job = { beginning, request: { kind: "view" }, columns: columns() };
    const view = await this.quietly(job, turn);
    if (!view) throw new Error("the session did not start");
    return view;
  }

  private async conclude(view: View, turn: Turn): Promise<void> {
    // `resume` and a rules file leave the earlier game saved as it was.
    if (view.earlier_games !== (this.view ?? view).earlier_games) this.id = newId();
    this.view = view;
    this.log = lastOf([...this.log, ...turn.lines]);
    const { id, link, log } = this;
    const history = this.front.history(view.history);
    const { seed, recording } = view;
    const game: Game = { id, link, seed, played: Date.now(), recording, log, history };
    element("unsaved", HTMLParagraphElement).hidden = await save(game, this.engine.memory);
    this.front.draw(view);
    turn.reveal();
    if (view.download) download(view.download.name, view.download.text);
  }
}

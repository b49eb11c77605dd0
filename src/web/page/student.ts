// Which work the student's desk shows, and the ways from one piece of work to another.

import { addressed, dropLink, embedded, hashOf, idOfHomework, seedIn } from "./address";
import { Desk, type Place } from "./desk";
import { confirmed, onPick, onPress } from "./dom";
import type { Engine } from "./engine";
import { coverOf } from "./helper";
import { remark } from "./lines";
import { say } from "./log";
import { describe, showMyWork } from "./my-work";
import { eraseOldGames } from "./old-games";
import type { Cover, Elsewhere } from "./protocol";
import { allEntries, entryOf, eraseWork, randomName, read } from "./store";
import { forgetAll, memorise, onNews, recall, tell } from "./tabs";
import { askUsername, hideWelcome } from "./username";

const PLAIN = { seed: null, assignment: null, player: null };
const AFRESH =
  "This erases all the work that this browser has saved, in every tab, with your code and your username. Download what you still need first.";

/** All after the first line, in which a mended assignment may differ. */
function played(recording: string): string {
  return recording.slice(recording.indexOf("\n") + 1);
}

export class Student {
  readonly desk: Desk;
  /** Work that has been chosen, while the address changes to it. */
  private chosen: Place | undefined;
  /** The usernames of this visit, for a browser that remembers nothing. */
  private readonly players = new Map<string, string>();

  /** `follow` shows whatever the address names. */
  constructor(
    engine: Engine,
    private readonly follow: () => void,
  ) {
    this.desk = new Desk(engine, (elsewhere) => void this.goTo(elsewhere));
    const picker = onPick("picker", (files) => this.desk.openFiles(files));
    onPress("open", () => picker.click());
    onPress("who", () => this.rename());
    onPress("afresh", () => void this.startAfresh());
    onPress("my-work", () => void this.listWork());
    onNews((news) => {
      if (news.kind === "erased") this.forget();
      else if (news.kind === "removed") this.leave(news.id);
      else if (news.id === this.desk.work?.id && !document.hidden) this.desk.catchUp();
    });
    for (const name of ["focus", "visibilitychange", "pageshow"]) {
      window.addEventListener(name, () => document.hidden || this.desk.catchUp());
    }
  }

  /** Shows the work that the address names. */
  async arrive(): Promise<void> {
    const [{ id, slip }, chosen] = [addressed(), this.chosen];
    this.chosen = undefined;
    const place = chosen && chosen.id === id ? chosen : this.placeOf(id);
    if (!place) return this.askWho(embedded ?? "");
    // Only its assignment can start a homework, so an address without saved work leads home.
    if (
      place !== chosen &&
      id?.startsWith("set:") &&
      !place.assignment &&
      !(await entryOf(id).catch(() => undefined))
    ) {
      location.hash = "";
      return;
    }
    hideWelcome();
    if (place !== chosen && place.id === this.desk.work?.id) return;
    await this.desk.open(place);
    if (slip) say(remark("warning", `The link's seed is not used: ${slip}.`));
    if (place !== chosen) await this.pointToLaterWork();
    // On a phone, the keyboard would cover the buttons.
    if (!matchMedia("(pointer: coarse)").matches && document.activeElement === document.body)
      this.desk.box.focus();
  }

  /** A teacher's trial, which touches no saved work. */
  tryOut(assignment: string): Promise<void> {
    hideWelcome();
    return this.desk.open({ id: null, seed: null, assignment, player: "teacher" });
  }

  private cover(assignment: string): Cover {
    const cover = coverOf(assignment);
    if ("Err" in cover) throw new Error(`This page's homework cannot be read: ${cover.Err}.`);
    return cover.Ok;
  }

  private playerOf({ identity }: Cover): string {
    return this.players.get(identity) ?? recall(`player ${identity}`);
  }

  /** The page's own assignment takes the place of the one in its work, since it may be mended. */
  private placeOf(id: string | undefined): Place | undefined {
    if (embedded !== undefined) {
      const cover = this.cover(embedded);
      const start = idOfHomework(cover.identity, "");
      const player =
        id === undefined ? this.playerOf(cover) : id.startsWith(start) && id.slice(start.length);
      if (player) return { id: start + player, seed: null, assignment: embedded, player };
    }
    return id === undefined ? undefined : { ...PLAIN, id, seed: seedIn(id) };
  }

  private askWho(assignment: string, known = ""): void {
    const cover = this.cover(assignment);
    const take = (player: string): void => {
      this.players.set(cover.identity, player);
      memorise(`player ${cover.identity}`, player);
      this.doHomework(assignment, player);
    };
    askUsername(cover.title, known, take, this.desk.work?.id ? hideWelcome : undefined);
  }

  private doHomework(assignment: string, player: string): void {
    const id = idOfHomework(this.cover(assignment).identity, player);
    if (assignment !== embedded) this.go({ id, seed: null, assignment, player, isWanted: true });
    else if (addressed().id === undefined) this.follow();
    else location.hash = "";
  }

  /** The first line of the open work's recording. */
  private header(): string {
    return this.desk.work?.recording.split("\n", 1)[0] ?? "{}";
  }

  private rename(): void {
    const { assignment, player } = JSON.parse(this.header());
    if (assignment && this.desk.work?.id) this.askWho(assignment, player ?? "");
  }

  private go(place: Place & { id: string }): void {
    this.chosen = place;
    if (addressed().id === place.id) this.follow();
    else location.hash = hashOf(place.id);
  }

  private async goTo(elsewhere: Elsewhere): Promise<void> {
    if (elsewhere.kind === "assignment") {
      const player = this.playerOf(this.cover(elsewhere.text));
      return player ? this.doHomework(elsewhere.text, player) : this.askWho(elsewhere.text);
    }
    const { text: recording, id: home } = elsewhere;
    // A player's own homework from another computer joins their work here, if that loses nothing.
    const [, saved] = (home && (await read(home).catch(() => undefined))) || [];
    const joins = home !== null && played(recording).startsWith(played(saved?.recording ?? ""));
    const id = joins ? home : `file:${randomName()}`;
    this.go({ ...PLAIN, ...this.placeOf(id), id, recording, isWanted: true });
  }

  private async listWork(): Promise<void> {
    await this.desk.work?.save();
    const header = this.header();
    // New work on a homework keeps its player and seed, and so can still be handed in.
    const isHomework = header.includes('"assignment":');
    await showMyWork({
      current: this.desk.work?.id ?? null,
      open: (id) => this.go({ ...PLAIN, ...this.placeOf(id), id }),
      startNew: () =>
        this.go({
          ...PLAIN,
          id: `new:${randomName()}`,
          ...(isHomework && { recording: `${header}\n`, isWanted: true }),
        }),
      removed: (id) => {
        tell({ kind: "removed", id });
        this.leave(id);
      },
    });
  }

  private async pointToLaterWork(): Promise<void> {
    const [latest] = await allEntries().catch(() => []);
    if (!latest || latest.id === this.desk.work?.id) return;
    say(
      remark("faint", `My work has what you played last: ${latest.title} (${describe(latest)}).`),
    );
  }

  private async startAfresh(): Promise<void> {
    if (!(await confirmed("Start afresh?", AFRESH, "Erase everything"))) return;
    this.desk.work?.abandon();
    const erased = await Promise.allSettled([eraseWork(), eraseOldGames()]);
    const isLeft =
      erased.some(({ status }) => status === "rejected") && this.desk.work?.saving !== "failed";
    tell({ kind: "erased" });
    this.forget();
    if (isLeft)
      await confirmed(
        "Not all of it could be erased",
        "Clear this site's data in the browser's settings.",
        "OK",
      );
  }

  private forget(): void {
    this.desk.work?.abandon();
    forgetAll();
    this.players.clear();
    dropLink();
    this.follow();
  }

  private leave(id: string): void {
    memorise(`draft ${id}`, "");
    if (id !== this.desk.work?.id) return;
    this.desk.work.abandon();
    this.follow();
  }
}

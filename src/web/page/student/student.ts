// Which work the student's desk shows, and the ways from one piece of work to another.

import { addressed, dropLink, embedded, hashOf, idOfHomework, seedIn } from "../address";
import { confirmed } from "../dom";
import { download, hideFallback } from "../downloads";
import type { Engine } from "../engine";
import { coverOf, withFiles } from "../helper";
import { remark } from "../lines";
import { eraseOldGames } from "../old-games";
import type { Cover, Elsewhere } from "../protocol";
import { drawn, state, update } from "../state";
import {
  allEntries,
  describe,
  type Entry,
  entryOf,
  eraseWork,
  randomName,
  read,
  remove,
} from "../store";
import { forgetAll, memorise, onNews, recall, tell } from "../tabs";
import { hasTouchScreen } from "../views/parts";
import { type Arrival, Desk, type Place } from "./desk";
import { say } from "./log";

const PLAIN = { seed: null, assignment: null, player: null };
const AFRESH =
  "This erases all the work that this browser has saved, in every tab, with your code and your username. Download what you still need first.";

/** All after the first line, in which a mended assignment may differ. */
function played(recording: string): string {
  return recording.slice(recording.indexOf("\n") + 1);
}

function cover(assignment: string): Cover {
  const found = coverOf(assignment);
  if ("Err" in found) throw new Error(`This page's homework cannot be read: ${found.Err}.`);
  return found.Ok;
}

export class Student {
  readonly desk: Desk;
  /** Work that has been chosen, while the address changes to it. */
  private chosen: { place: Place; arrival?: Arrival } | undefined;
  /** The usernames of this visit, for a browser that remembers nothing. */
  private readonly players = new Map<string, string>();

  /** `follow` shows whatever the address names. */
  constructor(
    engine: Engine,
    private readonly follow: () => void,
  ) {
    this.desk = new Desk(engine, (elsewhere) => void this.goTo(elsewhere));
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
    const { id, slip } = addressed();
    const chosen = this.chosen?.place.id === id ? this.chosen : undefined;
    this.chosen = undefined;
    const place = chosen?.place ?? this.placeOf(id);
    if (!place) return this.askWho(embedded ?? "");
    // Only its assignment can start a homework, so an address without saved work leads home.
    const needsSavedWork = !chosen && id?.startsWith("set:") && !place.assignment;
    if (id && needsSavedWork && !(await entryOf(id).catch(() => undefined))) {
      location.hash = "";
      return;
    }
    update({ welcome: null });
    if (!chosen && place.id === this.desk.work?.id) return;
    await this.desk.open(place, chosen?.arrival);
    if (slip) say(remark("warning", `The link's seed is not used: ${slip}.`));
    if (!chosen) await this.pointToLaterWork();
    await drawn();
    // On a phone, the keyboard would cover the buttons.
    const wantsKeys = !hasTouchScreen() && !state.view?.homework;
    if (wantsKeys && document.activeElement === document.body) this.desk.box.focus();
  }

  /** A teacher's trial, which touches no saved work. */
  tryOut(assignment: string): Promise<void> {
    update({ welcome: null });
    return this.desk.open({ id: null, seed: null, assignment, player: "teacher" });
  }

  correctUsername(): void {
    const homework = state.view?.homework;
    if (!homework) return;
    const { title, player, renaming: effect } = homework;
    const back = (): void => update({ welcome: null });
    const take = (name: string): void => (name === player ? back() : this.desk.rename(name));
    update({ welcome: { title, correcting: { player, effect }, take, back } });
  }

  async listWork(): Promise<void> {
    await this.desk.work?.save();
    update({ works: await allEntries().catch(() => "unavailable" as const) });
  }

  goOnWith(id: string): void {
    this.go(id);
  }

  /** The new work takes the address of the old, so that the file or link leads to it next time. */
  async startNewWork(): Promise<void> {
    const { work } = this.desk;
    const id = work?.id && (await work.setAside()) ? work.id : `new:${randomName()}`;
    // New work on a homework keeps its player and seed, and so can still be handed in.
    const header = state.view?.homework && work?.contents.recording.split("\n", 1)[0];
    this.go(id, { isBlank: true, recording: header ? `${header}\n` : undefined });
  }

  async downloadWork({ id, file_name }: Entry): Promise<void> {
    const contents = (await read(id))?.contents;
    const text = contents && withFiles(contents.recording, contents.files);
    if (text) download(file_name, text);
    else await confirmed("There is nothing to download", "It holds no command or code.", "OK");
  }

  async deleteWork(entry: Entry): Promise<void> {
    const effect = `In it: ${describe(entry)}. This cannot be undone.`;
    if (!(await confirmed(`Delete ${entry.title}?`, effect, "Delete it"))) return;
    await remove(entry.id);
    tell({ kind: "removed", id: entry.id });
    this.leave(entry.id);
    await this.listWork();
  }

  async startAfresh(): Promise<void> {
    if (!(await confirmed("Start afresh?", AFRESH, "Erase everything"))) return;
    this.desk.work?.abandon();
    const erased = await Promise.allSettled([eraseWork(), eraseOldGames()]);
    const isLeft = erased.some(({ status }) => status === "rejected") && state.saving !== "failed";
    tell({ kind: "erased" });
    this.forget();
    const advice = "Clear this site's data in the browser's settings.";
    if (isLeft) await confirmed("Not all of it could be erased", advice, "OK");
  }

  private playerOf({ identity }: Cover): string {
    return this.players.get(identity) ?? recall(`player ${identity}`);
  }

  private rememberPlayer({ identity }: Cover, player: string): void {
    this.players.set(identity, player);
    memorise(`player ${identity}`, player);
  }

  /** The page's own assignment takes the place of the one in its work, since it may be mended. */
  private placeOf(id: string | undefined): Place | undefined {
    if (embedded !== undefined) {
      const own = cover(embedded);
      const start = idOfHomework(own.identity, "");
      const player =
        id === undefined ? this.playerOf(own) : id.startsWith(start) && id.slice(start.length);
      if (player) return { id: start + player, seed: null, assignment: embedded, player };
    }
    return id === undefined ? undefined : { ...PLAIN, id, seed: seedIn(id) };
  }

  private askWho(assignment: string): void {
    const found = cover(assignment);
    const take = (player: string): void => {
      this.rememberPlayer(found, player);
      this.doHomework(assignment, player);
    };
    const back = this.desk.work?.id ? (): void => update({ welcome: null }) : undefined;
    update({ welcome: { title: found.title, take, back } });
  }

  private doHomework(assignment: string, player: string): void {
    const id = idOfHomework(cover(assignment).identity, player);
    if (assignment !== embedded) this.go(id, {}, { assignment, player });
    else if (addressed().id === undefined) this.follow();
    else location.hash = "";
  }

  private go(id: string, arrival?: Arrival, setting?: Partial<Place>): void {
    this.chosen = { place: { ...PLAIN, ...this.placeOf(id), ...setting, id }, arrival };
    if (addressed().id === id) this.follow();
    else location.hash = hashOf(id);
  }

  private async goTo(elsewhere: Elsewhere): Promise<void> {
    if (elsewhere.kind === "assignment") {
      const player = this.playerOf(cover(elsewhere.text));
      return player ? this.doHomework(elsewhere.text, player) : this.askWho(elsewhere.text);
    }
    const { text, files, id } = elsewhere;
    const [here, coming] = [played(id ? await this.recordingOf(id) : ""), played(text)];
    // Of two recordings of one homework, the longer holds all that the shorter does.
    const recording = coming.startsWith(here) ? text : undefined;
    if (elsewhere.kind === "renamed") {
      const { assignment, player } = JSON.parse(text.split("\n", 1)[0] ?? "");
      this.rememberPlayer(cover(assignment), player);
      this.go(elsewhere.id, { recording, files, note: elsewhere.note });
    } else if (id && (recording || here.startsWith(coming))) this.go(id, { recording, files });
    else this.go(`file:${randomName()}`, { recording: text, files });
  }

  private async recordingOf(id: string): Promise<string> {
    const { work } = this.desk;
    const found = work?.id === id ? work : await read(id).catch(() => undefined);
    return found?.contents.recording ?? "";
  }

  private async pointToLaterWork(): Promise<void> {
    const [latest] = await allEntries().catch(() => []);
    if (!latest || latest.id === this.desk.work?.id) return;
    say(remark("faint", `My work has what you did last: ${latest.title} (${describe(latest)}).`));
  }

  private forget(): void {
    this.desk.close();
    forgetAll();
    this.players.clear();
    hideFallback();
    update({ works: null });
    dropLink();
    this.follow();
  }

  private leave(id: string): void {
    memorise(`draft ${id}`, "");
    if (id !== this.desk.work?.id) return;
    this.desk.close();
    this.follow();
  }
}

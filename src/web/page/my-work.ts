// The list of everything that is saved.

import { button, confirmed, element, make, onPress, write } from "./dom";
import { download } from "./downloads";
import { allEntries, type Entry, read, remove } from "./store";

const dialog = element("works", HTMLDialogElement);

export interface Choices {
  /** The id of the work that is open. */
  current: string | null;
  open(id: string): void;
  startNew(): void;
  removed(id: string): void;
}

export function describe({ contents, hasCode }: Entry): string {
  return hasCode ? `${contents}, with code in the editor` : contents;
}

function row(entry: Entry, choices: Choices): HTMLElement {
  const { id, title, played, file_name, is_empty } = entry;
  const when = new Date(played).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = (): void => {
    dialog.close();
    choices.open(id);
  };
  const save = async (): Promise<void> => {
    dialog.close();
    const [, contents] = (await read(id)) ?? [];
    if (contents) download(file_name, contents.recording);
  };
  const erase = async (): Promise<void> => {
    if (
      !(await confirmed(
        `Delete ${title}?`,
        `In it: ${describe(entry)}. This cannot be undone.`,
        "Delete it",
      ))
    )
      return;
    await remove(id);
    choices.removed(id);
    await showMyWork(choices);
  };
  const tools = [
    button("Go on", open, "main"),
    ...(is_empty ? [] : [button("Download", save)]),
    button("Delete", erase),
  ];
  const mark = id === choices.current ? " (open now)" : id.startsWith("copy:") ? " (a copy)" : "";
  const about = make(
    "p",
    "",
    describe(entry).replace(/^a/, "A"),
    make("br", ""),
    make("span", "faint", `Last played ${when}`),
  );
  return make("li", "", make("h3", "", title + mark), about, make("div", "row", ...tools));
}

export async function showMyWork(choices: Choices): Promise<void> {
  const entries = await allEntries().catch(() => undefined);
  const none = entries
    ? "Nothing is saved yet. Your work is saved here as you play."
    : "This browser does not let the page save.";
  write(
    "work-list",
    ...(entries?.length ? entries.map((entry) => row(entry, choices)) : [make("li", "", none)]),
  );
  onPress("new-work", () => {
    dialog.close();
    choices.startNew();
  });
  if (!dialog.open) dialog.showModal();
}

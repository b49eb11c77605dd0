// What one tab tells the others, and the small things that the browser remembers for all of them.

export type News = { kind: "saved" | "removed"; id: string } | { kind: "erased" };

const PREFIX = "fairground ";
const channel = new BroadcastChannel("fairground");

export function tell(news: News): void {
  channel.postMessage(news);
}

export function onNews(hear: (news: News) => void): void {
  channel.onmessage = ({ data }: MessageEvent<News>): void => hear(data);
}

/** A browser that blocks site data throws at the first touch. */
function ifAllowed<T>(act: (storage: Storage) => T): T | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(name: string): string {
  return ifAllowed((storage) => storage.getItem(PREFIX + name)) ?? "";
}

export function memorise(name: string, text: string): void {
  ifAllowed((storage) =>
    text ? storage.setItem(PREFIX + name, text) : storage.removeItem(PREFIX + name),
  );
}

export function forgetAll(): void {
  ifAllowed((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}

// What one tab tells the others, and the small things that the browser remembers for all of them.

export type News = { kind: "saved" | "removed"; id: string } | { kind: "erased" };

const PREFIX = "fairground ";

/** A browser that blocks cookies or site data throws at the first touch, even of a channel. */
function ifAllowed<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

const channel = ifAllowed(() => new BroadcastChannel("fairground"));

export function tell(news: News): void {
  ifAllowed(() => channel?.postMessage(news));
}

export function onNews(hear: (news: News) => void): void {
  if (channel) channel.onmessage = ({ data }: MessageEvent<News>): void => hear(data);
}

export function recall(name: string): string {
  return ifAllowed(() => localStorage.getItem(PREFIX + name)) ?? "";
}

export function memorise(name: string, text: string): void {
  ifAllowed(() =>
    text ? localStorage.setItem(PREFIX + name, text) : localStorage.removeItem(PREFIX + name),
  );
}

export function forgetAll(): void {
  ifAllowed(() => {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  });
}

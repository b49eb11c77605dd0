// The files and folders that a teacher drops or picks. Nothing of them is read here.

/** One past the limit on files is enough for the refusal. */
const MOST_LISTED = 20_001;

export interface DroppedFolder {
  name: string;
  /** Each with its path inside the folder. */
  files: [string, File][];
  emptyFolders: string[];
}

export interface Dropped {
  files: File[];
  folders: DroppedFolder[];
}

async function children(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, all] = [folder.createReader(), [] as FileSystemEntry[]];
  while (all.length < MOST_LISTED) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) break;
    all.push(...some);
  }
  return all;
}

async function walk(
  folder: FileSystemDirectoryEntry,
  above: string,
  found: DroppedFolder,
): Promise<DroppedFolder> {
  const entries = await children(folder);
  if (entries.length === 0 && above) found.emptyFolders.push(above);
  for (const entry of entries) {
    if (found.files.length >= MOST_LISTED) break;
    if (entry.isDirectory)
      await walk(entry as FileSystemDirectoryEntry, `${above}${entry.name}/`, found);
    else
      found.files.push([
        above + entry.name,
        await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
      ]);
  }
  return found;
}

export async function droppedFiles(carried: DataTransfer): Promise<Dropped> {
  // The browser takes the items back at the first wait.
  const items = [...carried.items].map(
    (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const,
  );
  const files = items.flatMap(([entry, file]) => (file && !entry?.isDirectory ? [file] : []));
  const folders = items.flatMap(([entry]) =>
    entry?.isDirectory ? [entry as FileSystemDirectoryEntry] : [],
  );
  const walks = folders.map((folder) =>
    walk(folder, "", { name: folder.name, files: [], emptyFolders: [] }),
  );
  return { files, folders: await Promise.all(walks) };
}

export function pickedFiles(picked: File[]): Dropped {
  const [name] = picked[0]?.webkitRelativePath.split("/") ?? [];
  if (!name) return { files: picked, folders: [] };
  const files = picked.map((file): [string, File] => [
    file.webkitRelativePath.slice(name.length + 1),
    file,
  ]);
  return { files: [], folders: [{ name, files, emptyFolders: [] }] };
}

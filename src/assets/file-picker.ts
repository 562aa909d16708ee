import type { Choice } from './chosen-files.js';

/** Opens the browser's dialog for files, or for one folder. */
export function chooseFiles(isFolder: boolean, take: (choices: Choice[]) => void): void {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: isFolder });
  input.onchange = () => take([...input.files!]);
  input.click();
}

/** An item can be read only during its event. On a page from disk, Chromium reads a handle but not an entry. */
async function choiceOf(item: DataTransferItem): Promise<Choice | null> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return item.getAsFile();
  return (await item.getAsFileSystemHandle?.().catch(() => null)) ?? entry;
}

/** Takes files and folders that are dropped on an element, until the signal aborts. */
export function acceptDrops(
  target: HTMLElement,
  signal: AbortSignal,
  hover: (isOver: boolean) => void,
  take: (choices: (Choice | null)[]) => void,
): void {
  const listener = (event: DragEvent): void => {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hover(type === 'dragover');
    if (type === 'drop') Promise.all([...dataTransfer.items].map(choiceOf)).then(take);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    target.addEventListener(type, listener, { signal });
}

const KEPT_MS = 60_000;

/** Save what has been fetched. A plain link to the API would carry no token. */
export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export const saveJson = (name: string, value: unknown) =>
  saveFile(name, new Blob([JSON.stringify(value)], { type: "application/json" }));

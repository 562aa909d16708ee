/**
 * Clips, variants and cameras are asked for by name, and glTF lets names repeat or be absent. The first to have a
 * name keeps it. One with none is called by `kind` and its index.
 */
export function distinctNames(names: unknown[], kind: string): string[] {
  const written = names.map((name) => String(name ?? '').trim());
  const taken = new Set(written);
  const lastNumbers = new Map<string, number>();
  return written.map((own, index) => {
    const stem = own || `${kind} ${index}`;
    let number = lastNumbers.get(stem) ?? 1;
    let name = stem;
    const isOwner = own && !lastNumbers.has(own);
    while (!isOwner && taken.has(name)) name = `${stem} (${++number})`;
    if (own) lastNumbers.set(own, number);
    taken.add(name);
    return name;
  });
}

/** How many letters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + +(a[i - 1] !== b[j - 1]));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

const letters = (word: string) => word.toLowerCase().replace(/[-_\s]/g, '');

/** The candidate that `word` most likely misspells or cuts short, if one is near enough. */
export function suggest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = letters(word);
  // One slip in three letters, and never more than three.
  const allowed = Math.min(3, Math.floor(typed.length / 3));
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const meant = letters(candidate);
    let distance = Math.abs(meant.length - typed.length) > allowed ? Infinity : editDistance(typed, meant);
    if (distance > allowed) distance = typed.length > 2 && meant.startsWith(typed) ? allowed + 1 : Infinity;
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** An `error` means that something is not drawn as asked. A `warning` goes to the console alone. */
export type Level = 'error' | 'warning';

/** The wording of one code. */
export interface Entry {
  level: Level;
  /** One line for the list of codes in the manual. */
  summary: string;
  /**
   * Whole sentences that give the cause, what was expected and the fix. They follow the tag and, where there
   * is one, the attribute with its value: `<gl-mesh id="moon"> position="1 2": `.
   */
  explain(...details: never[]): string;
}

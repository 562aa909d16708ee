/** The size of the em in the picture that letters are traced from. */
export const PIXELS_AN_EM = 256;

/** What a tag's styles say of its letters. */
export interface Font {
  /** As the `font` shorthand takes it. */
  css: string;
  /** In ems. */
  lineHeight: number;
  direction: CanvasDirection;
  /** It chooses between the forms of Chinese, Japanese and Korean letters. */
  language: string;
  /** Equal while the letters would be. The same styles give other letters once a web font has come. */
  key: string;
}

const NORMAL_LINE_HEIGHT = 1.2;

export function fontOf(tag: Element): Font {
  const style = getComputedStyle(tag);
  const caps = style.fontVariantCaps === 'small-caps' ? 'small-caps' : '';
  const styles: Omit<Font, 'key'> = {
    // A tag that is not shown anywhere has no styles.
    css: `${style.fontStyle} ${caps} ${style.fontWeight} ${PIXELS_AN_EM}px ${style.fontFamily || 'sans-serif'}`,
    lineHeight: parseFloat(style.lineHeight) / parseFloat(style.fontSize) || NORMAL_LINE_HEIGHT,
    direction: style.direction === 'rtl' ? 'rtl' : 'ltr',
    language: tag.closest('[lang]')?.getAttribute('lang') ?? '',
  };
  const loaded = [...document.fonts].map(({ status }) => +(status === 'loaded')).join('');
  return { ...styles, key: `${Object.values(styles)} ${loaded}` };
}

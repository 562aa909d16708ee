/** The oldest browsers that draw scenes, under MDN's names. `npm run compat` holds the code to them. */
export const OLDEST_BROWSERS = { chrome: 100, firefox: 104, safari: 15.4, safari_ios: 15.4 };

/** The oldest that can run the script at all, and show each scene's poster or `alt`. */
export const OLDEST_WITH_FALLBACK = { chrome: 85, firefox: 79, safari: 14.1, safari_ios: 14.5 };

/** The edition of JavaScript that those can parse. Every build is written in it. */
export const EDITION = 2021;
export const BUILD_TARGET = `es${EDITION}`;

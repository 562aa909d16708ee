import { minify as terser } from 'terser';
import { EDITION } from '../lib/browsers.js';

/** Drops every comment: the notices of bundled libraries ship as one file. */
export const minify = async (code) =>
  (await terser(code, { ecma: EDITION, compress: { passes: 2 }, format: { comments: false } })).code;

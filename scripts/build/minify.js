import { minify as terser } from 'terser';

/** Drops every comment: the notices of bundled libraries ship as one file. */
export const minify = async (code) => (await terser(code, { ecma: 2022, format: { comments: false } })).code;

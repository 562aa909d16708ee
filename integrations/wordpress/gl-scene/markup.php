<?php
// Finds the tags in HTML, and spells them so that WordPress reads them as a browser does.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

/** A comment, or an element whose text is not markup. A pattern starts with this choice to step over them. */
const RAW_TEXT = '<!-- (?: [^-]++ | -(?!->) )*+
	| <(script|style|textarea|pre)[\s>] (?: [^<]++ | <(?!/\1) )*+ (?: </\1\s*> )?';

/** A scene, or its steps, which a paragraph would close early too. */
const SCENE = '<gl-scene[\s>] (?: [^<]++ | <(?!/?gl-scene) )*+ </gl-scene\s*>
	| <gl-steps[\s>] (?: [^<]++ | <(?!/?gl-steps) )*+ </gl-steps\s*>';

/** The inside of a start tag. Strict, so that a forgotten quote does not take in the text that follows. */
const START_TAG = '(?<=<) gl-[a-z]++
	(?: \s++ [^\s"\'<>/=]++ (?: \s*+ = \s*+ (?: "[^"]*+" | \'[^\']*+\' | [^\s"\'<>]++ ) )? )*+
	(?= \s*+ /?> )';

/** Gives `$replace` each match of `$pattern` that is not in raw text, and `$replace_raw` each piece of raw text. */
function replace_in( string $html, string $pattern, callable $replace, ?callable $replace_raw = null ): string {
	$replace_raw ??= fn( $text ) => $text;
	$choose        = fn( $match ) => isset( $match['found'] ) ? $replace( $match[0] ) : $replace_raw( $match[0] );
	return preg_replace_callback( '~' . RAW_TEXT . "| (?<found> $pattern )~ix", $choose, $html ) ?? $html;
}

/** WordPress ends a tag at its first `>`, even in quotes, and starts another at each `<`. */
function escape_attributes( $html ) {
	if ( false === stripos( (string) $html, '<gl-' ) ) {
		return $html;
	}
	return replace_in( $html, START_TAG, fn( $tag ) => strtr( $tag, array( '<' => '&lt;', '>' => '&gt;' ) ) );
}

<?php
// Lets the tags through kses, which filters the posts of users who may not write arbitrary HTML.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

/**
 * The `uniform-NAME` attributes seen so far, since kses has no wildcard for them. A uniform without the prefix
 * cannot be allowed: its name might be an event handler's.
 */
function uniforms( string $html = '' ): array {
	static $names = array();
	preg_match_all( '~\buniform-[\w.]+~i', $html, $found );
	return $names += array_fill_keys( array_map( 'strtolower', $found[0] ), true );
}

/** A browser shows the `< b >` of a label or a shader as text, but kses takes it for a tag. */
function escape_text( string $scene ): string {
	return preg_replace( '~<(?![a-z/!?])~i', '&lt;', $scene );
}

// Before 10, where WordPress begins to look for tags. All that comes of this is still filtered.
add_filter(
	'pre_kses',
	function ( $html ) {
		if ( false === stripos( (string) $html, '<gl-' ) ) {
			return $html;
		}
		uniforms( $html );
		return replace_in( escape_attributes( $html ), SCENE, __NAMESPACE__ . '\escape_text' );
	},
	9
);

add_filter(
	'wp_kses_allowed_html',
	function ( $allowed, $context ) {
		if ( 'post' !== $context ) {
			return $allowed;
		}
		// <b> has no attributes of its own, so its list is what this site allows on any tag.
		$common = (array) ( $allowed['b'] ?? array() ) + array( 'hidden' => true );
		foreach ( tags() as $tag => $attributes ) {
			$allowed[ $tag ] = array_fill_keys( $attributes, true ) + $common;
		}
		$allowed['gl-shader'] += uniforms();
		return $allowed;
	},
	10,
	2
);

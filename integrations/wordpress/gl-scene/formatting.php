<?php
// Keeps scenes and shaders away from wpautop, whose paragraphs would close them early, and from wptexturize and smilies.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

/** The markup that is set aside, by what stands in for it. */
function held(): \ArrayObject {
	static $scenes;
	return $scenes ??= new \ArrayObject();
}

function hold( string $markup ): string {
	// Random, so that a post cannot hold a stand-in of its own.
	$stand_in = '<div data-gl-scene="' . bin2hex( random_bytes( 16 ) ) . '"></div>';
	// A scene that spans blocks may have parts that are set aside already.
	$markup = put_scenes_back( $markup );
	// Outside its filters WordPress escapes `]]>`, which a shader's script would not read back.
	$markup = preg_replace( '~]](?:>|&gt;)(?=(?:[^<]++|<(?!/?script))*+</script)~i', ']] >', $markup ) ?? $markup;
	// This filter of WordPress also runs while the scene is away.
	held()[ $stand_in ] = wp_replace_insecure_home_url( $markup );
	return $stand_in;
}

function is_shader( string $raw_text ): bool {
	return (bool) preg_match( '~^(<script[^>]*x-shader/|<textarea.*\bvoid\s+main\b)~is', $raw_text );
}

function set_scenes_aside( $html ) {
	if ( ! preg_match( '~<gl-|x-shader/|<textarea~i', (string) $html ) ) {
		return $html;
	}
	$hold_shader = fn( $text ) => is_shader( $text ) ? hold( $text ) : $text;
	return replace_in( escape_attributes( $html ), SCENE, __NAMESPACE__ . '\hold', $hold_shader );
}

function put_scenes_back( $html ) {
	return count( held() ) ? strtr( (string) $html, held()->getArrayCopy() ) : $html;
}

// Blocks are rendered at 9, the formatting is at 10, and smilies are at 20. Shortcodes, in between, see the scenes.
// At equal priority WordPress's own filters run first.
foreach ( array( 'the_content', 'widget_text_content' ) as $hook ) {
	foreach ( array( 10, 20 ) as $priority ) {
		add_filter( $hook, __NAMESPACE__ . '\set_scenes_aside', $priority - 1 );
		add_filter( $hook, __NAMESPACE__ . '\put_scenes_back', $priority );
	}
}

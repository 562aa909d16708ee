<?php
// Loads the library only on pages that show one of its tags.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

function enqueue(): void {
	$folder = plugins_url( 'library/', __FILE__ );
	// A cached script would ask for the chunks of its own build, which an upgrade has removed.
	$build = filemtime( __DIR__ . '/library/gl-scene.js' );
	if ( wp_register_script( 'gl-scene', "{$folder}gl-scene.js", array(), VERSION . "-$build", true ) ) {
		// An optimiser may move the script away from its chunks and workers.
		wp_add_inline_script( 'gl-scene', 'window.glSceneFolder = ' . wp_json_encode( $folder ) . ';', 'before' );
	}
	wp_enqueue_script( 'gl-scene' );
}

function enqueue_if_used( $html ) {
	// An excerpt is made from the whole post, and then loses its tags.
	if ( is_admin() || doing_filter( 'get_the_excerpt' ) || false === stripos( (string) $html, '<gl-' ) ) {
		return $html;
	}
	if ( preg_match( '~<(' . implode( '|', array_keys( tags() ) ) . ')[\s/>]~i', $html ) ) {
		enqueue();
	}
	return $html;
}

// Last, so that what shortcodes write counts too.
foreach ( array( 'the_content', 'render_block', 'widget_text_content', 'widget_custom_html_content' ) as $hook ) {
	add_filter( $hook, __NAMESPACE__ . '\enqueue_if_used', PHP_INT_MAX );
}

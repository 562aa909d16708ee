<?php
// A must-use plug-in of the test site. It sends no request and no mail, and has both editors.

add_filter( 'pre_http_request', fn() => new WP_Error( 'blocked', 'The test site makes no requests.' ) );
add_filter( 'pre_wp_mail', '__return_false' );
remove_action( 'wp_head', 'print_emoji_detection_script', 7 );
add_action( 'admin_init', fn() => remove_action( 'admin_print_scripts', 'print_emoji_detection_script' ) );

add_filter( 'use_block_editor_for_post', fn() => isset( $_GET['blocks'] ) );
add_filter( 'wp_default_editor', fn() => 'tinymce' );

// With ?optimised, as an optimiser does it: the script's tags become one file elsewhere, with none of their attributes.
add_filter(
	'script_loader_tag',
	function ( $tags, $handle ) {
		if ( 'gl-scene' !== $handle || ! isset( $_GET['optimised'] ) ) {
			return $tags;
		}
		$inline = array_filter( (array) wp_scripts()->get_data( $handle, 'before' ) );
		$script = file_get_contents( WP_PLUGIN_DIR . '/gl-scene/library/gl-scene.js' );
		file_put_contents( ABSPATH . 'joined.js', implode( "\n", array( ...$inline, $script ) ) );
		return '<script src="/joined.js"></script>';
	},
	10,
	2
);

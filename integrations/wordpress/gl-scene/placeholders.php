<?php
// Marks the place of each tag in the editors, where it would otherwise be invisible.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

// These styles also reach the frame of a Custom HTML block's preview.
add_filter(
	'block_editor_settings_all',
	function ( $settings ) {
		$settings['styles'][] = array(
			'css'            => file_get_contents( __DIR__ . '/placeholders.css' ),
			// Else they count as the theme's, and replace the editor's own where the theme has none.
			'__unstableType' => 'plugin',
		);
		return $settings;
	}
);

add_filter( 'mce_css', fn( $urls ) => ltrim( "$urls," . plugins_url( 'placeholders.css', __FILE__ ), ',' ) );

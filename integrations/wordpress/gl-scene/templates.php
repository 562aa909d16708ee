<?php
// Block themes format a whole page or template part once more, with no filter before or after. So scenes are set aside
// as each block is rendered, and put back when the page or the part is done.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

/** How many templates are being rendered, one inside another, after adding `$change`. */
function open_templates( int $change = 0 ): int {
	static $count = 0;
	return $count += $change;
}

// After script.php has looked for the tags.
add_filter( 'render_block', fn( $html ) => open_templates() > 0 ? set_scenes_aside( $html ) : $html, PHP_INT_MAX );

// These two format their content in any theme.
add_filter(
	'register_block_type_args',
	function ( $settings, $name ) {
		$render = $settings['render_callback'] ?? null;
		if ( $render && in_array( $name, array( 'core/template-part', 'core/latest-posts' ), true ) ) {
			$settings['render_callback'] = function ( ...$arguments ) use ( $render ) {
				open_templates( 1 );
				try {
					return put_scenes_back( $render( ...$arguments ) );
				} finally {
					open_templates( -1 );
				}
			};
		}
		return $settings;
	},
	10,
	2
);

function put_scenes_back_in_body(): void {
	if ( count( held() ) ) {
		ob_start();
		add_action( 'wp_footer', fn() => print put_scenes_back( ob_get_clean() ), PHP_INT_MIN );
	}
}

/** The canvas renders its template before wp_head, and prints it between wp_body_open and wp_footer. */
function guard_canvas( $path ) {
	if ( 'template-canvas.php' === wp_basename( (string) $path ) ) {
		open_templates( 1 );
		add_action( 'wp_head', fn() => open_templates( -1 ), PHP_INT_MIN );
		add_action( 'wp_body_open', __NAMESPACE__ . '\put_scenes_back_in_body', PHP_INT_MAX );
	}
	return $path;
}

add_filter( 'template_include', __NAMESPACE__ . '\guard_canvas', PHP_INT_MAX );

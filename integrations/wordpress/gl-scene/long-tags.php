<?php
// kses fails on a tag of about 1 MB, by PHP's pcre.backtrack_limit, and WordPress would then save the post empty.
// This refuses such a save, and says why in each editor.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

const TOO_LONG = 'Nothing was saved, because a tag is longer than WordPress can check, which is about 1 MB. ' .
	'Upload the geometry or the image to the media library and put its URL in src, or split it among several tags.';

/** kses may rightly leave nothing of a short text, such as a lone <iframe>. */
const LONG_TEXT = 100 * KB_IN_BYTES;

/** The `length` of the last text that went into kses, and whether it `is_lost`. */
function last_save(): object {
	static $save;
	return $save ??= (object) array( 'length' => 0, 'is_lost' => false );
}

// kses is at 10.
add_filter(
	'content_save_pre',
	function ( $text ) {
		last_save()->length = strlen( (string) $text );
		return $text;
	},
	9
);
add_filter(
	'content_save_pre',
	function ( $text ) {
		last_save()->is_lost = '' === (string) $text && last_save()->length > LONG_TEXT;
		return $text;
	},
	11
);

/** A page with all that the classic editor sent, where the text can be mended and sent again. */
function form_to_mend(): string {
	$fields = wp_unslash( $_POST );
	$hidden = '';
	foreach ( explode( '&', http_build_query( array_diff_key( $fields, array( 'content' => 1 ) ), '', '&' ) ) as $pair ) {
		$hidden .= vsprintf(
			'<input type="hidden" name="%s" value="%s">',
			array_map( fn( $part ) => esc_textarea( urldecode( $part ) ), explode( '=', $pair ) )
		);
	}
	return sprintf(
		'<form method="post" action="%s">%s<p><label>Your text<br>' .
		'<textarea name="content" rows="20" wrap="off" spellcheck="false" style="width:100%%">%s</textarea></label></p>' .
		'<button class="button">Save again</button></form>',
		esc_url( admin_url( 'post.php' ) ),
		$hidden,
		esc_textarea( $fields['content'] )
	);
}

// Every way of saving passes here, and this is the only filter that can stop it.
add_filter(
	'wp_insert_post_empty_content',
	function ( $is_refused ) {
		// These screens would ignore the refusal, and report success.
		if ( last_save()->is_lost && is_admin() && ! doing_filter( 'heartbeat_received' ) ) {
			$form = 'post.php' === $GLOBALS['pagenow'] && isset( $_POST['content'] ) ? form_to_mend() : '';
			wp_die( '<p>' . esc_html( TOO_LONG ) . "</p>$form", 'Not saved', array( 'response' => 400 ) );
		}
		return $is_refused || last_save()->is_lost;
	},
	PHP_INT_MAX
);

// The block editor shows this in place of "Content, title, and excerpt are empty", and keeps its text.
add_filter(
	'rest_request_after_callbacks',
	fn( $response ) => last_save()->is_lost && is_wp_error( $response ) && 'empty_content' === $response->get_error_code()
		? new \WP_Error( 'gl_scene_tag_too_long', TOO_LONG, array( 'status' => 400 ) )
		: $response
);

// The classic editor's autosave, which is at 500.
add_filter(
	'heartbeat_received',
	fn( $response ) => last_save()->is_lost
		? array( 'wp_autosave' => array( 'success' => false, 'message' => TOO_LONG ) ) + $response
		: $response,
	501
);

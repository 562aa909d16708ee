<?php
// Allows models in the media library, if their content is what their ending says.

namespace GlScene;

defined( 'ABSPATH' ) || exit;

const MODEL_TYPES = array(
	'glb'  => 'model/gltf-binary',
	'gltf' => 'model/gltf+json',
	'obj'  => 'model/obj',
	'mtl'  => 'model/mtl',
	'stl'  => 'model/stl',
	'ply'  => 'model/x-ply',
	'usdz' => 'model/vnd.usdz+zip',
);

/** An 80-byte header, a count, 50 bytes for each triangle, and perhaps a little padding. */
function is_binary_stl( string $head, int $size ): bool {
	$triangles = strlen( $head ) < 84 ? 0 : unpack( 'V', $head, 80 )[1];
	$padding   = $size - 84 - 50 * $triangles;
	return $triangles > 0 && $padding >= 0 && $padding < 1024;
}

function is_model( string $path, string $ending ): bool {
	$head = file_get_contents( $path, false, null, 0, MB_IN_BYTES );
	$text = ltrim( preg_replace( '~^\xEF\xBB\xBF~', '', $head ), " \t\n\r\f" );
	// Where a server sends no type for the ending, a browser would take such a file for a web page.
	if ( str_starts_with( $text, '<' ) ) {
		return false;
	}
	$has = fn( $pattern ) => (bool) preg_match( "~(*ANYCRLF)$pattern~im", $text );
	switch ( $ending ) {
		case 'glb':
			return str_starts_with( $head, 'glTF' );
		case 'gltf':
			return $has( '\A\{' ) && str_contains( file_get_contents( $path ), '"asset"' );
		case 'obj':
			return $has( '^\h*v\h+[-+.\d]' );
		case 'mtl':
			return $has( '^\h*newmtl\b' );
		case 'stl':
			return ( $has( '\Asolid' ) && $has( '\bfacet\b' ) ) || is_binary_stl( $head, filesize( $path ) );
		case 'usdz':
			// A zip archive whose first file is the scene.
			return str_starts_with( $head, "PK\x03\x04" ) && strlen( $head ) > 30 &&
				preg_match( '~\.usd[ac]?\z~i', substr( $head, 30, unpack( 'v', $head, 26 )[1] ) );
		default:
			return $has( '\Aply\s' ) && $has( '^\h*end_header' );
	}
}

/** The ending of a model's name, if this user and this upload form allow it. */
function model_ending( string $name, $allowed = null ): ?string {
	[ 'ext' => $ending, 'type' => $type ] = wp_check_filetype( strtolower( $name ), $allowed );
	return $type && ( MODEL_TYPES[ $ending ] ?? '' ) === $type && in_array( $type, get_allowed_mime_types(), true )
		? $ending
		: null;
}

// Before 10, where a network of sites narrows the list to its own.
add_filter( 'upload_mimes', fn( $types ) => $types + MODEL_TYPES, 9 );

// WordPress asks libmagic, which takes most models for plain text or mere bytes.
add_filter(
	'wp_check_filetype_and_ext',
	function ( $result, $path, $name, $allowed ) {
		$ending = model_ending( $name, $allowed );
		if ( $ending ) {
			$result['ext']  = is_model( $path, $ending ) ? $ending : false;
			$result['type'] = $result['ext'] ? MODEL_TYPES[ $ending ] : false;
		}
		return $result;
	},
	10,
	4
);

/** WordPress's own refusal would say that the type is not allowed. */
function explain_refusal( $file ) {
	$ending = empty( $file['error'] ) ? model_ending( $file['name'] ) : null;
	if ( $ending && ! is_model( $file['tmp_name'], $ending ) ) {
		$file['error'] = "The name ends in .$ending, but the content is not of that format. It may be a web page, " .
			'an archive or another kind of model. Export or download the file again.';
	}
	return $file;
}

add_filter( 'wp_handle_upload_prefilter', __NAMESPACE__ . '\explain_refusal' );
add_filter( 'wp_handle_sideload_prefilter', __NAMESPACE__ . '\explain_refusal' );

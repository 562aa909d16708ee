<?php
/**
 * Plugin Name: gl-scene
 * Description: 3D as plain HTML. Write &lt;gl-scene&gt; in a post, and upload models to the media library.
 * Version: {version}
 * Requires at least: 6.1
 * Tested up to: 7.1
 * Requires PHP: 7.4
 * License: MIT
 */

namespace GlScene;

defined( 'ABSPATH' ) || exit;

const VERSION = '{version}';

/** The attributes of each tag. The build writes the file from the manifest. */
function tags(): array {
	static $tags;
	return $tags ??= wp_json_file_decode( __DIR__ . '/tags.json', array( 'associative' => true ) );
}

require __DIR__ . '/markup.php';
require __DIR__ . '/script.php';
require __DIR__ . '/allowed-html.php';
require __DIR__ . '/long-tags.php';
require __DIR__ . '/formatting.php';
require __DIR__ . '/templates.php';
require __DIR__ . '/placeholders.php';
require __DIR__ . '/classic-editor.php';
require __DIR__ . '/uploads.php';

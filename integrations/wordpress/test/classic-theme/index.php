<!doctype html>
<meta charset="utf-8">
<?php
wp_head();
the_post();
the_content();
wp_footer();

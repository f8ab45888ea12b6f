"""Parts of pages that have outgrown their page's file."""

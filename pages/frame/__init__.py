"""What surrounds every page: navigation, the sidebar, Share, parameters and progress."""

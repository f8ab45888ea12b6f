"""Sort documents into classes: by counting listed words, or with learned weights."""

"""The Streamlit pages: a folder a page, and what they share in `frame` and `display`."""

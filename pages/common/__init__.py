"""What pages share. They live in a sub-folder because Streamlit takes each pages/*.py for a page."""

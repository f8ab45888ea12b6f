import streamlit as st

from lexiscope.pages.frame.main import main
from lexiscope.pages.frame.server import middleware

app = st.App(main, middleware=middleware())

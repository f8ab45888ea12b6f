"""Lets uploads work inside a frame on another site.

Streamlit proves that an upload comes from its own page with a cookie, which browsers withhold in
such a frame. They still say where a request comes from, in headers that no page can set.
"""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_app_utils import generate_xsrf_token_string
from streamlit.web.server.starlette.starlette_server_config import XSRF_COOKIE_NAME


def is_from_our_own_page(headers: Headers) -> bool:
    # Sent over HTTPS only, but then it holds whatever a proxy does to Host.
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    try:
        return urlsplit(headers["origin"]).netloc == headers["host"]
    except (KeyError, ValueError):
        return False


class TrustOwnPage:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope["type"] == "http" and "/_stcore/upload_file/" in scope["path"]
        if is_upload and is_from_our_own_page(Headers(scope=scope)):
            headers, token = MutableHeaders(scope=scope), generate_xsrf_token_string()
            headers["x-xsrftoken"], headers["cookie"] = token, f"{XSRF_COOKIE_NAME}={token}"
        await self.app(scope, receive, send)

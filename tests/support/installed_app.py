"""Starting an installed `lexiscope`, and visiting it as a browser's script would."""

import subprocess
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE_SECONDS = 300


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    web: requests.Session

    def url(self, path, scheme="http"):
        return f"{scheme}://localhost:{self.port}/_stcore/{path}"


class Page(NamedTuple):
    session: object
    elements: list

    @property
    def text(self):
        return "\n".join(map(str, self.elements))

    @property
    def kinds(self):
        return {element.WhichOneof("type") for element in self.elements}


@contextmanager
def serving(command, port, log):
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
        requests.Session() as web,
    ):
        web.trust_env = False
        server = Server(process, port, web)
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_up(server):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield server
        finally:
            process.kill()


def is_up(server):
    with suppress(requests.ConnectionError):
        return server.web.get(server.url("health"), timeout=PATIENCE_SECONDS).ok
    return False


@contextmanager
def visiting(server, page="", query=""):
    """Runs a page to its end, and keeps the visit open."""
    with connect(
        server.url("stream", "ws"),
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
    ) as stream:
        request = BackMsg(rerun_script={"page_name": page, "query_string": query})
        stream.send(request.SerializeToString())
        session, elements = None, []
        while True:
            message = ForwardMsg.FromString(stream.recv(PATIENCE_SECONDS))
            if message.HasField("new_session"):
                session, elements = message.new_session, []
            elif message.delta.HasField("new_element"):
                elements.append(message.delta.new_element)
            elif message.HasField("script_finished") and (
                message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                break
        yield Page(session, elements)


def upload(server, page, data):
    """The status with which the server answers."""
    return server.web.put(
        server.url(f"upload_file/{page.session.initialize.session_id}/file"),
        files={"file": ("a.txt", data)},
        headers={"X-Xsrftoken": server.web.cookies["_streamlit_xsrf"]},
        timeout=PATIENCE_SECONDS,
    ).status_code

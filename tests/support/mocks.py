"""Stand-ins, on loopback, for the services that the site sends to."""

import json
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import trustme
from aiosmtpd.controller import Controller

from tests.support.services import free_port
from tests.support.site_process import RunningSite


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def site_with_mail(data, **environment):
    mailbox = Mailbox()
    mail = Controller(mailbox, hostname="127.0.0.1", port=free_port())
    mail.start()
    port = free_port()
    urls = {"EMAIL_URL": f"smtp://127.0.0.1:{mail.port}", "STATIONMASTER_URL": f"http://127.0.0.1:{port}"}
    with RunningSite(data, **urls, **environment) as running:
        running.port, running.mailbox = port, mailbox
        yield running.start()
    mail.stop()


@contextmanager
def chat_service(folder):
    """Over HTTPS, with a certificate that `authority` vouches for."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Retry-After", "300")
            self.end_headers()

        def log_message(self, *_):
            pass

    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket, server.posts, server.status = tls.wrap_socket(server.socket, server_side=True), [], 204
        server.host, server.authority = f"127.0.0.1:{server.server_port}", str(folder / "authority.pem")
        server.url = f"https://{server.host}"
        authority.cert_pem.write_to_path(server.authority)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

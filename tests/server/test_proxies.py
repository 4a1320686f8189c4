"""Through a real nginx, set up as the manual says, on a port of its own."""

import re
import shutil
import ssl
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import HTTPSHandler

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from tests.conftest import missing
from tests.support.services import Service, free_port
from tests.support.site_process import RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import PASS

(EXAMPLE,) = re.findall(r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text(), re.DOTALL)
AUTHORITY = trustme.CA()
TRUSTING = ssl.create_default_context(cadata=AUTHORITY.cert_pem.bytes().decode())


class Nginx(Service):
    ready_words = "getrlimit"

    def __init__(self, site, port, scheme="https", location=EXAMPLE):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("nginx")
        super().__init__()
        self.url = f"{scheme}://localhost:{port}"
        AUTHORITY.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(self.folder / "site.pem")
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid pid; error_log stderr notice; events {{}}
            http {{
                access_log off;
                {" ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))}
                server {{
                    listen 127.0.0.1:{port} {"ssl" if scheme == "https" else ""};
                    ssl_certificate site.pem; ssl_certificate_key site.pem;
                    {location.replace(":8000", f":{site.port}")}
                }}
            }}""")
        self.command = [program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def visitor(self):
        visitor = Visitor(self.url)
        for handler in visitor._opener.handlers:
            if isinstance(handler, HTTPSHandler):
                handler._context = TRUSTING
        visitor._opener.addheaders.append(("Origin", self.url))
        return visitor


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_links_forms_sockets_and_limits_keep_the_proxys_address(tmp_path, scheme):
    url = f"{scheme}://localhost:{(port := free_port())}"
    with RunningSite(tmp_path, STATIONMASTER_URL=url) as site, Nginx(site.start(), port, scheme) as proxy:
        ada = proxy.visitor().sign_up("Ada")
        lobby = ada.post("/host/", size=2)
        assert f'value="{url}/games/{lobby.key}/"' in lobby.text

        key = ada.host(days=1, position='{"stage": 12, "hands": [[]]}')
        with Socket(ada, key, origin=url, **{"ssl": TRUSTING} if scheme == "https" else {}) as socket:
            socket.play(*PASS)
        replay = ada.post(f"/games/{key}/publish/", title="Through", audience="link").url.removesuffix("edit/")
        page = proxy.visitor().get(replay).text
        assert replay.startswith(f"{url}/replays/")
        assert f"src=&quot;{replay}embed/" in page
        assert ada.get(re.search(rf'og:image" content="({replay}[^"]+)', page)[1]).status == 200

        too_large = ada.get("/replays/upload/", b"x" * 30 * 2**20)
        assert (too_large.status, "at most 2 MB" in too_large.text) == (413, True)
        assert site.log == ""

        if scheme == "https":
            forgetful = EXAMPLE.replace("X-Forwarded-Proto", "X-Other")
            with Nginx(site, free_port(), location=forgetful) as proxy:
                for words in (proxy.visitor().get("/").text, site.log):
                    assert "send the header X-Forwarded-Proto" in words


def test_with_no_address_set_the_page_and_the_log_say_what_to_set(tmp_path):
    with RunningSite(tmp_path) as site, Nginx(site.start(), free_port()) as proxy:
        advice = f"must set STATIONMASTER_URL={proxy.url} "
        assert advice in proxy.visitor().post("/play/").text
        assert re.search(f"A form was refused.*{advice}", site.log)

        guest = Visitor(site.url).as_guest()
        key = guest.host()
        for origin in (proxy.url, "https://example.org", f"http://127.0.0.1:{site.port + 1}", "null"):
            with pytest.raises(InvalidStatus):
                Socket(guest, key, origin=origin)
        assert re.search(f"A socket was refused.*{advice}", site.log)
        with Socket(guest, key, origin=site.url) as socket:
            assert socket.revision == 0

        tunnel = HTTPConnection("127.0.0.1", site.port)
        tunnel.request("GET", "/", headers={"Host": "tunnel.example.org", "X-Forwarded-Proto": "https"})
        for words in (tunnel.getresponse().read().decode(), site.log):
            assert "must set STATIONMASTER_URL=https://tunnel.example.org " in words

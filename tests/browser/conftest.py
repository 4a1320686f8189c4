import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import missing
from tests.support.site_process import Visitor

# Exports, hints and uploads run at low priority, and so come slowly on a busy machine.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        missing("Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(chromium, site):
    """Opens a separate browser, as `visitor` if given. No page may log an error or fetch from another site."""
    contexts, faults = [], []

    def log(message):
        # Chromium itself logs an error page's status, and each try at a server that a test has stopped.
        expected = "Failed to load resource" in message.text and message.location["url"] == message.page.url
        stopped = "WebSocket connection to" in message.text or "net::ERR_CONNECTION_" in message.text
        if message.type == "error" and not (expected or stopped):
            faults.append(message.text)

    def open_page(visitor: Visitor | None = None, *, size=(1366, 768), pace="instant", **options):
        context = chromium.new_context(base_url=site.url, viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"try {{ localStorage.pace ??= '{pace}' }} catch {{}}")
        if visitor:
            context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in visitor.cookies.items()])
        context.on("console", log)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        own = (f"{site.url}/", "file:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

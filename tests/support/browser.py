"""Pages that Pearl writes, opened in the system's headless Chromium. Mark a test that uses it `extended`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def chromium():
    """It ends with the module, since Playwright keeps an event loop running in this thread."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "chromium is not on the PATH. `make test-extended` installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Call it with a file for a Playwright page. A script's error or a request that fails also fails the test."""
    context, problems = chromium.new_context(offline=True), []

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.goto(path.resolve().as_uri())
        return page

    yield open_page
    context.close()
    assert problems == []

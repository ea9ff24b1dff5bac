"""Drives the real page in headless Chromium."""

import shutil
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
WORDS = (
    "25% of the tiles are glazed. 80% of glazed tiles are smooth, and 40% of tiles that are not glazed are smooth. "
    "If a tile is smooth, what is the probability that it is glazed?"
)
NOTATION = "P(A) = 0.25\nP(B | A) = 0.8\nP(B | not A) = 0.4\nFind P(A | B)."

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, address):
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    faults = []
    page.on("pageerror", lambda fault: faults.append(fault))  # older Playwright takes no built-in method
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
    page.goto(address)
    yield page
    page.close()
    assert faults == []


def solve(page, problem):
    page.get_by_label("Problem", exact=True).fill(problem)
    page.get_by_role("button", name="Solve", exact=True).click()


def clipboard(page):
    expect(page.get_by_role("status")).to_contain_text("clipboard")
    return page.evaluate("navigator.clipboard.readText()")


def test_solve_see_the_words_behind_a_number_and_mend_the_reading(page):
    solve(page, WORDS)
    expect(page.locator(".result")).to_contain_text("40%")
    expect(page.locator("figure svg")).to_be_visible()
    page.locator("#statements button", has_text="0.8").or_(page.locator("#statements button", has_text="80%")).focus()
    assert "80% of glazed tiles" in "".join(page.locator("#source .lit").all_text_contents())

    page.get_by_role("button", name="Mend the reading").click()
    notation = page.locator("#notation")
    notation.fill(notation.input_value().replace("0.25", "0.6").replace("25%", "0.6"))
    page.get_by_role("button", name="Use this reading").click()
    expect(page.locator(".result")).to_contain_text("75%")


def test_copy_latex_download_the_pdf_and_follow_a_link(page):
    solve(page, NOTATION)
    page.get_by_role("button", name="Copy LaTeX").click()
    assert r"\frac{2}{5}" in clipboard(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")

    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("status")).to_contain_text("link")
    link = clipboard(page)
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".result")).to_contain_text("40%")


def test_mark_work_by_keyboard_with_hints_first(page):
    page.get_by_role("tab", name="Solve a problem").focus()
    for key in ("ArrowRight", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(NOTATION)
    page.keyboard.press("Tab")
    page.keyboard.insert_text("P(A and B) = 0.2\nP(A|B) = P(B|A) = 0.8")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("there is a mistake")
    hints = page.locator("#result").inner_text()
    page.get_by_role("button", name="Show the true values").press("Enter")
    expect(page.get_by_role("button", name="Show the true values")).to_be_hidden()
    assert "0.4" not in hints
    expect(page.locator("#result")).to_contain_text("0.4")


def test_an_error_points_at_its_place(page):
    solve(page, "P(A) = 0.5\nP(B) = 1.2\nFind P(A).")
    expect(page.get_by_role("alert")).to_contain_text("line 2: a probability cannot be 1.2")


@pytest.mark.parametrize("value", ["0.5", "7"])
def test_markup_typed_as_a_name_stays_text(page, value):
    name = "<img src=x onerror=alert(1)>"
    solve(page, f'P("{name}") = {value}\nFind P(not "{name}").')
    expect(page.locator("#output")).to_contain_text("<img")
    assert page.locator("main img").count() == 0


def test_an_example_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("Examples").select_option(label="The most probable hypothesis")
    expect(page.locator(".result")).to_contain_text("loaded")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

"""Forms in a real browser: clicked twice, sent after Back, left open in another tab, refused, and too large."""

import re

from playwright.sync_api import expect

from tests.support.site_process import PASSWORD, Visitor


def sent_twice(page, name):
    """The second click comes while the first is on its way, as it does on any real network."""
    page.get_by_role("button", name=name, exact=True).first.evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 4); }"
    )


def games(page):
    page.goto("/games/")
    links = page.locator("main a[href^='/games/']").evaluate_all("all => all.map(a => a.pathname.split('/')[2])")
    return len(set(links))


def test_twice_is_once_but_back_and_other_tabs_work(new_page):
    page = new_page()
    other_tab = page.context.new_page()
    page.goto("/")
    other_tab.goto("/")
    sent_twice(page, "Play now")
    expect(page).to_have_url(re.compile("/games/"))
    first = page.url
    page.go_back()
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/games/*/")
    assert (page.url != first, games(page)) == (True, 2)

    page.goto("/accounts/sign-up/")
    for name, text in (("username", "Twice"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={name}]", text)
    sent_twice(page, "Sign up")
    expect(page.get_by_role("link", name="Twice", exact=True)).to_be_visible()

    other_tab.get_by_role("button", name="Play now").click()
    other_tab.wait_for_url("**/games/*/")
    assert games(page) == 3


def test_half_a_double_click_does_not_press_the_next_pages_button(new_page, site):
    ada = Visitor(site.url).as_guest()
    page = new_page(ada)
    page.goto("/")
    button = page.get_by_role("button", name="Play now")
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert games(page) == 1


def test_a_refused_form_keeps_its_text_and_a_huge_file_gets_its_page(new_page, site, tmp_path):
    page = new_page(Visitor(site.url).sign_up("Sender"))
    page.goto("/replays/upload/")
    page.fill("[name=title]", "My best game")
    page.locator("[name=pasted]").evaluate("box => box.value = 'not a save'")
    page.context.clear_cookies(name="csrftoken")
    page.locator("main form button").last.click()
    expect(page.get_by_text("without this site's cookie")).to_be_visible()
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("[name=title]")).to_have_value("My best game")

    with (tmp_path / "film.json").open("wb") as film:
        film.truncate(150 * 2**20)
    # Past the page's own check, as with scripts turned off.
    page.locator("[name=file]").evaluate("input => input.form.replaceWith(input.form.cloneNode(true))")
    page.evaluate("for (const kind of ['change', 'input']) addEventListener(kind, e => e.stopPropagation(), true)")
    page.set_input_files("[name=file]", tmp_path / "film.json")
    page.locator("[name=file]").evaluate("input => input.form.submit()")
    expect(page.get_by_text("An upload can be at most 2 MB")).to_be_visible()

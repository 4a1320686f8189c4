"""Passwords and mail, with a mock mail server on loopback."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import accessibility_faults, button
from tests.support.mocks import site_with_mail
from tests.support.site_process import PASSWORD, Visitor

NEW_PASSWORD = "next stop is the terminal"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with site_with_mail(tmp_path_factory.mktemp("site"), STATIONMASTER_INVITATION_CODE="brass lamp") as running:
        yield running


def test_an_invited_person_signs_up_resets_their_password_by_mail_and_changes_it(new_page, site):
    page = new_page()
    page.goto("/accounts/sign-up/")
    typed = {"Name": "Ada", "Mail address": "Ada@Example.org", "Password:": PASSWORD, "Password again": PASSWORD}
    for label, text in (typed | {"Invitation code": "Brass Lamp"}).items():
        page.get_by_label(label).fill(text)
    button(page, "Sign up").click()
    expect(page.get_by_role("alert")).to_contain_text("A link is on its way to ada@example.org")
    page.goto(re.search(r"http\S+", site.mailbox.pop().get_content())[0])
    assert accessibility_faults(page) == []
    button(page, "Yes, confirm it").click()
    expect(page.get_by_role("status")).to_have_text("ada@example.org is confirmed for Ada.")
    button(page, "Sign out").click()

    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgotten your password?").click()
    page.get_by_label("Mail address").fill("ada@example.org")
    button(page, "Mail me a link").click()
    expect(page.get_by_role("status")).to_contain_text("on its way")
    page.goto(re.search(r"http\S+", site.mailbox[0].get_content())[0])
    assert accessibility_faults(page) == []
    for field in page.locator("[type=password]").all():
        field.fill(NEW_PASSWORD)
    button(page, "Change my password").click()
    expect(page.get_by_role("alert")).to_have_text("Your password is changed.")

    page.get_by_role("link", name="Ada").click()
    page.get_by_role("link", name="Change my password").click()
    for field, text in zip(page.locator("[type=password]").all(), (NEW_PASSWORD, PASSWORD, PASSWORD), strict=True):
        field.fill(text)
    button(page, "Change my password").click()
    expect(page.get_by_role("alert")).to_have_text("Your password is changed.")
    page.goto("/people/ada/")
    expect(page.get_by_text("No finished games yet")).to_be_visible()
    assert accessibility_faults(page) == []


def test_an_admin_suspends_someone_at_a_table(new_page, site):
    site.manage("createsuperuser", "--noinput", "--username=chief", "--email=", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    bo = Visitor(site.url)
    bo.post("/accounts/sign-up/", username="Bo", password1=PASSWORD, password2=PASSWORD, invitation="brass lamp")
    playing = new_page(bo)
    playing.goto(f"/games/{bo.host()}/")
    playing.wait_for_selector("#table[data-connected]")

    admin = new_page()
    admin.goto("/admin/accounts/user/?q=Bo")
    admin.get_by_label("Name").fill("Chief")
    admin.get_by_label("Password").fill(PASSWORD)
    admin.keyboard.press("Enter")
    admin.locator(".action-select").check()
    admin.locator("[name=action]").select_option("suspend")
    admin.locator("[name=index]").click()
    expect(playing.locator("#offline")).to_contain_text("You have been signed out")

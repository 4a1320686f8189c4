"""Reading a page's links and forms as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    def each_way(self):
        """Each button's address, and what pressing it sends."""
        for button in self.buttons:
            own = {button["name"]: [button.get("value", "")]} if "name" in button else {}
            yield urljoin(self.action, button.get("formaction", "")), self.values | own


class Page(HTMLParser):
    def __init__(self, path, text):
        super().__init__()
        self.path, self.links, self.forms = path, [], []
        self._form = self._open = None
        self.feed(text)

    def form(self, action):
        return next(form for form in self.forms if form.action.endswith(action))

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        name, kind = given.get("name"), given.get("type", "submit" if tag == "button" else "")
        if tag == "a" and "href" in given:
            self.links.append(urljoin(self.path, given["href"]))
        elif tag == "form" and given.get("method", "").lower() == "post":
            self._form = Form(urljoin(self.path, given.get("action", "")))
            self.forms.append(self._form)
        elif self._form is None or "disabled" in given:
            pass
        elif kind == "submit":
            self._form.buttons.append(given)
        elif tag == "input" and name and kind != "file":
            if kind not in ("checkbox", "radio") or "checked" in given:
                self._form.values.setdefault(name, []).append(given.get("value", "on" if "checked" in given else ""))
        elif tag in ("select", "textarea") and name:
            self._open = tag, self._form.values.setdefault(name, [""] * (tag == "textarea")), "multiple" in given
        elif tag == "option" and self._open:
            _, values, many = self._open
            if "selected" in given or not (values or many):
                values[len(values) if many else 0 :] = [given.get("value", "")]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self._open[1][0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("select", "textarea"):
            self._open = None


def opened(client, path):
    return Page(path, client.get(path).text)

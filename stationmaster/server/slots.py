"""Named places in a page that higher apps fill, so that a lower app's template never names a higher one's.

A template marks a place with `{% slot "name" %}`. An app's `ready` calls `fill` with a fragment of its own, which is
drawn there with the page's context.
"""

from collections import defaultdict

from django.template import Context, Library
from django.utils.safestring import SafeString, mark_safe

register = Library()

fragments: defaultdict[str, dict[str, int]] = defaultdict(dict)


def fill(slot: str, template: str, order: int = 0) -> None:
    """Have this template drawn in a slot. Those with a lower `order` come first."""
    fragments[slot][template] = order


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    assert context.template
    load, order = context.template.engine.get_template, fragments[name]
    with context.push():
        return mark_safe("".join(load(each).render(context) for each in sorted(order, key=order.__getitem__)))

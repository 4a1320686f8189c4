from django import template

from accounts.models import User

from ..models import Notebook
from ..notes import any_left

register = template.Library()


@register.simple_tag
def notes_of(user: User) -> dict[str, bool]:
    notebook = Notebook.objects.filter(user=user).first() or Notebook()
    return {"wanted": notebook.wanted, "any_left": any_left(notebook.seen)}

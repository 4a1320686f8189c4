import re

from django.contrib.auth import get_user

PASSWORD = "all aboard for the west"


def sign_up(client, name, **more):
    return client.post("/accounts/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})


def sign_in(client, name, password=PASSWORD, path="/accounts/sign-in/", **more):
    return client.post(path, {"username": name, "password": password, **more})


def set_password(client, link, password):
    form = client.get(link, follow=True).redirect_chain[-1][0]
    return client.post(form, {"new_password1": password, "new_password2": password})


def as_guest(client):
    client.post("/play/")
    return get_user(client)


def link_in(message):
    return re.search(r"/accounts/\S+", message.body)[0]

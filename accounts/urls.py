from django.contrib.auth.views import LogoutView
from django.urls import path
from django_ratelimit.decorators import ratelimit

from . import views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("", views.preferences, name="account"),
    path(
        "password/",
        ratelimit(key="user", rate="10/m", method="POST")(views.ChangePassword.as_view()),
        name="change-password",
    ),
    path("forgot/", views.forgot_password, name="forgot-password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset-password"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
]

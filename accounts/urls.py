"""The addresses under /accounts/."""

from django.urls import path

from . import views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("", views.preferences, name="account"),
    path("password/", views.change_password, name="change-password"),
    path("confirm/<int:user_id>/<token>/", views.confirm_address, name="confirm-address"),
    path("forgot/", views.forgot_password, name="forgot-password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset-password"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
]

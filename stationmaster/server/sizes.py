"""How much a request may carry."""

FORM_BYTES = 256 * 2**10
UPLOAD_BYTES = 2 * 2**20
# The file, the rest of its form, and the wrapping around each field.
UPLOAD_FORM_BYTES = UPLOAD_BYTES + 64 * 2**10

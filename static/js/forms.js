// Helps the server to tell a form sent twice from one sent anew. See stationmaster/server/once.py.
{
  const newMark = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const posts = (form) => form?.getAttribute("method")?.toLowerCase() === "post";

  // Back shows this same page again, and what is sent from it then is meant.
  let mark = newMark();
  addEventListener("pagehide", () => (mark = newMark()));

  // Last of all, so that a form which another script sends for itself is left alone.
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || !posts(form)) return;
    form.addEventListener("formdata", ({ formData }) => formData.set("showing", mark), { once: true });
  });

  // The next page may come between a double click's two halves, with a button of its own under the pointer.
  let clicked = null;
  addEventListener(
    "click",
    (event) => {
      const button = event.target.closest?.("button, input");
      if (event.detail <= 1) clicked = button;
      else if (button?.type === "submit" && posts(button.form) && button !== clicked) event.preventDefault();
    },
    { capture: true },
  );
}

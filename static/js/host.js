// After Back or a reload, a browser would put back the fields but not the summary that the server wrote for them.
// So the form opts out of that. Its answers are kept with the page's place in history, and the server redraws it all.
const form = document.querySelector("#host-form");

function keep() {
  const { csrfmiddlewaretoken, ...answers } = Object.fromEntries(new FormData(form));
  history.replaceState({ answers }, "");
}

addEventListener("pageshow", ({ persisted }) => {
  const values = history.state?.answers;
  if (values && !persisted) htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, values });
});
form.addEventListener("change", keep);
form.addEventListener("htmx:afterSettle", ({ target }) => target.id === "host-fields" && keep());

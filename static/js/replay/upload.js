// A save that is too large is refused before it is sent, and a chosen file takes the place of pasted text.
const form = document.querySelector("form[data-most-bytes]");
const { file, pasted } = form.elements;
const refusal = document.querySelector("#too-large");

function check() {
  const [chosen] = file.files;
  const over = (chosen ?? new Blob([pasted.value.replaceAll("\n", "\r\n")])).size > Number(form.dataset.mostBytes);
  pasted.disabled = Boolean(chosen);
  refusal.hidden = !over;
  file.setCustomValidity(over && chosen ? refusal.textContent : "");
  pasted.setCustomValidity(over ? refusal.textContent : "");
  form.querySelector("#forget-file").hidden = !chosen;
}

form.addEventListener("input", ({ target }) => {
  if (target !== file && target !== pasted) return;
  for (const outdated of form.querySelectorAll("#save-fields .errorlist")) outdated.remove();
  check();
});
form.querySelector("#forget-file").addEventListener("click", () => {
  file.value = "";
  check();
  pasted.focus();
});
addEventListener("pageshow", check);

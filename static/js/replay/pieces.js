// A frame is a tree of [tag, id, attributes, content]. Only what differs from the last one is touched.
const drawn = new WeakMap();
const template = document.createElement("template");

function blank(tag, id, attributes) {
  template.innerHTML = `<${tag} id="${id}" ${attributes}></${tag}>`;
  const element = document.adoptNode(template.content.firstChild);
  drawn.set(element, [tag, id, attributes]);
  return element;
}

function drawChildren(parent, pieces) {
  const spare = new Map([...parent.children].map((child) => [child.id, child]));
  const children = pieces.map((piece) => {
    const child = spare.get(piece[1]) ?? blank(...piece);
    spare.delete(piece[1]);
    return drawInto(child, piece);
  });
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function drawInto(element, piece) {
  const [, , attributes, content] = piece;
  const before = drawn.get(element) ?? [];
  if (attributes !== before[2]) {
    for (const name of element.getAttributeNames()) if (name !== "id") element.removeAttribute(name);
    for (const { name, value } of blank(...piece).attributes) element.setAttribute(name, value);
  }
  if (typeof content !== "string") drawChildren(element, content);
  else if (content !== before[3]) element.innerHTML = content;
  drawn.set(element, piece);
  return element;
}

export function draw(pieces) {
  const focused = document.activeElement;
  const around = focused.closest("[id]");
  for (const piece of pieces) {
    const element = document.getElementById(piece[1]);
    if (element) drawInto(element, piece);
  }
  if (!focused.isConnected) around.querySelector("button, a")?.focus({ preventScroll: true });
}

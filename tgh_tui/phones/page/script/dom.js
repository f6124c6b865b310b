// Making elements, and changing the page in place.

const byId = id => document.getElementById(id);

// Text only ever becomes a text node, so nothing that anyone types can be markup.
function h(spec, props, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node =
    tag === "svg" || tag === "path"
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
  const { tap, typed, fill, more, ...attributes } = props || {};
  if (more) classes.push(more);
  if (classes.length) node.className = classes.join(" ");
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value != null) node.setAttribute(name, value);
  Object.assign(node, { onclick: tap || null, oninput: typed || null });
  if (fill != null) node.style.width = `${fill}%`;
  node.append(...children.flat(9).filter(Boolean));
  return node;
}

// Changes the page in place, so that focus, scrolling and half-typed text outlast an update.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const was = old.childNodes[at];
    if (!was) old.append(node);
    else if (was.nodeName !== node.nodeName || was.id !== node.id) was.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) {
      if (was.data !== node.data) was.data = node.data;
    } else {
      for (const { name } of [...was.attributes])
        if (!node.hasAttribute(name)) was.removeAttribute(name);
      for (const { name, value } of node.attributes)
        if (name === "style") was.style.width = node.style.width;
        else if (was.getAttribute(name) !== value) was.setAttribute(name, value);
      Object.assign(was, { onclick: node.onclick, oninput: node.oninput });
      patch(was, node);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

// The browser's half of view.py: shows the server's HTML and sends back numbered taps.

const RESEND_MS = 2500;

// Change the document in place, so that focus, scrolling, open folds and a tap under way survive.
function patch(parent, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, index) => {
    const kept = node.id && [...parent.children].find((child) => child.id === node.id);
    const present = parent.childNodes[index];
    if (kept) {
      while (parent.childNodes[index] !== kept) parent.childNodes[index].remove();
      update(kept, node);
    } else if (present?.nodeName === node.nodeName && !present.id && !node.id) {
      update(present, node);
    } else {
      parent.insertBefore(node, present ?? null);
    }
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function update(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== "open" && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const chosen = wanted.value;
  patch(node, wanted);
  if (node.matches("select[data-do]")) node.value = chosen;
}

function createView(parent) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "hp";
  const view = { root, sender: Math.random().toString(36).slice(2), count: 0, queue: [] };

  view.send = () => {
    clearTimeout(view.timer);
    root.setAttribute("aria-busy", view.queue.length > 0);
    if (!view.queue.length || !root.isConnected) return;
    view.trigger("taps", { sender: view.sender, queue: view.queue, at: Date.now() });
    view.timer = setTimeout(view.send, RESEND_MS); // a waking phone is not connected yet
  };
  const act = (element, ...entered) => {
    view.queue.push([++view.count, ...JSON.parse(element.dataset.do), ...entered]);
    view.send();
  };

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-do]");
    if (button && (!button.dataset.ask || confirm(button.dataset.ask))) act(button);
    if (target.matches(".toast")) target.remove();
  });
  root.addEventListener("change", ({ target }) => {
    if (target.matches("select[data-do]")) act(target, target.value);
  });
  root.addEventListener("input", ({ target }) => {
    if (target.matches("input[data-do]")) act(target, target.value);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target, Object.fromEntries(new FormData(event.target)));
  });
  root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") root.querySelector(".sheet .close")?.click();
  });
  return view;
}

// While a sheet covers half of a phone, bring up the part that it edits; afterwards go back.
function reveal(view, scroller) {
  const sheet = view.root.querySelector("[data-reveal]");
  const part = sheet?.dataset.reveal && view.root.querySelector(sheet.dataset.reveal);
  if (part && view.scrollBefore === undefined && sheet.offsetWidth > innerWidth / 2) {
    view.scrollBefore = scroller.scrollTop;
    part.scrollIntoView({ behavior: "smooth" });
  } else if (!sheet && view.scrollBefore !== undefined) {
    scroller.scrollTo({ top: view.scrollBefore, behavior: "smooth" });
    view.scrollBefore = undefined;
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const view = (parentElement.hupaiView ??= createView(parentElement));
  view.trigger = setTriggerValue;

  const wanted = document.createElement("template");
  wanted.innerHTML = data.html;
  if (data.error) {
    const toast = wanted.content.appendChild(document.createElement("p"));
    Object.assign(toast, { id: "toast", className: "toast", role: "alert" });
    toast.textContent = data.error;
  }
  patch(view.root, wanted.content);

  view.queue = view.queue.filter(([number]) => number > (data.done[view.sender] ?? 0));
  view.root.setAttribute("aria-busy", view.queue.length > 0);

  const cookie = view.root.querySelector("[data-cookie]");
  if (cookie) document.cookie = cookie.dataset.cookie;

  const scroller = view.root.closest("[data-testid=stMain]") ?? document.scrollingElement;
  const subject = view.root.querySelector("[data-scroll]")?.dataset.scroll;
  if (subject && subject !== view.subject) scroller.scrollTo({ top: 0 }); // something new is shown
  view.subject = subject;
  reveal(view, scroller);
}

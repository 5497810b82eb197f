// Building the page. Text only ever goes in as text, so a name cannot be markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

const ICONS = {
  star: "M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  like: "M4 9c3-4 5-2 8 0s5 3 8-1M4 16c3-4 5-2 8 0s5 3 8-1",
  remove: "M7 7l10 10M17 7L7 17",
};

export function iconButton(icon, label, onclick) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  const attributes = { type: "button", class: "icon quiet", title: label, "aria-label": label };
  return element("button", { ...attributes, onclick }, svg);
}

/** A double click is one click. Its second would land on whatever has taken the first's place. */
export const singly = (action) => (event) => event.detail > 1 || action(event);

/** As `replaceChildren`, but the keyboard's focus stays on the control in the same place. */
export function redraw(container, children, ifNoneIsLeft) {
  const controls = () => [...container.querySelectorAll("a, button, input, select, [tabindex]")];
  const [focused, before] = [document.activeElement, controls()];
  container.replaceChildren(...children);
  if (!before.includes(focused)) return;
  const after = controls();
  const same = focused.ariaLabel && after.find((each) => each.ariaLabel === focused.ariaLabel);
  const inItsPlace = after[Math.min(before.indexOf(focused), after.length - 1)];
  (same || inItsPlace || ifNoneIsLeft)?.focus({ preventScroll: true });
}

/** An element with no text is hidden. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text; // or a screen reader says it again
  target.hidden = !text;
}

export const chip = (name, onRemove) =>
  element(
    "li",
    {},
    element("bdi", {}, name),
    iconButton("remove", `Remove ${name}`, singly(onRemove)),
  );

export const tableRow = (tag, cells) =>
  element("tr", {}, ...cells.map((cell) => element(tag, {}, cell ?? "")));

/** A value that outlives a reload. A browser may refuse to keep it, and then it lasts until one. */
export function remembered(key, fallback) {
  let unsaved;
  const get = () => {
    try {
      return unsaved ?? JSON.parse(localStorage.getItem(key)) ?? fallback;
    } catch {
      return fallback;
    }
  };
  const set = (value) => {
    unsaved = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsaved = undefined;
    } catch {
      try {
        localStorage.removeItem(key); // or a reload would bring back an older one
      } catch {}
    }
  };
  /** Another tab may change it too. */
  const onChange = (listener) =>
    addEventListener("storage", (event) => event.key === key && listener());
  return { get, set, onChange };
}

/** Each option is [value, text]. The chosen one stays chosen, if it is still there. */
export function setOptions(select, options) {
  const chosen = select.value;
  if (String([...select.options].map((each) => [each.value, each.text])) === String(options))
    return;
  select.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

export const setList = (list, lines) =>
  list.replaceChildren(...lines.map((line) => element("li", {}, line)));

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (text) => text.split(" ").map(capitalised).join(" ");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500);
}

export function confirmed(question, action) {
  const dialog = byId("confirm");
  byId("confirm-text").textContent = question;
  byId("confirm-yes").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function afterAPause(action, milliseconds = 150) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...args);
  };
}

// The Report page's list of pins, which it hands to the server after each change.
const element = (name, properties, ...children) => {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
};

export default function ({ parentElement, setStateValue }) {
  if (parentElement.querySelector(".pins")) return;
  const list = parentElement.appendChild(element("div", { className: "lx pins" }));
  const send = async () => setStateValue("pins", await lexiscopePins.all());

  const card = (pin, above) => {
    const action = (textContent, change) =>
      element("button", { textContent, className: "plain", onclick: () => change().then(draw) });
    const swap = () => {
      [pin.place, above.place] = [above.place, pin.place];
      return Promise.all([pin, above].map(lexiscopePins.put));
    };
    const edit = (key) => ({ value: pin[key], dir: "auto", onchange: ({ target }) => {
      pin[key] = target.value;
      lexiscopePins.put(pin).then(send);
    } });
    const row = (cells, at) => element("tr", {}, ...cells.map((cell) => element(at ? "td" : "th", { dir: "auto" }, cell)));
    const shown = pin.svg
      ? element("img", { src: `data:image/svg+xml,${encodeURIComponent(pin.svg)}`, alt: pin.title })
      : element("div", { className: "scroll", tabIndex: 0 }, element("table", {}, ...pin.cells.map(row)));
    return element(
      "article",
      {},
      element("input", { ariaLabel: "Title", ...edit("title") }),
      element("textarea", { ariaLabel: "Note", placeholder: "Add a note", ...edit("note") }),
      shown,
      element("p", { className: "soft" }, pin.facts.map((fact) => fact.join(": ")).join(" · ")),
      element(
        "div",
        { className: "end-row" },
        element("a", { href: pin.link, className: "soft" }, "Open this view"),
        above ? action("Move up", swap) : "",
        action("Remove", () => lexiscopePins.remove(pin.id)),
      ),
    );
  };

  const draw = async () => {
    // The frame's script may come a moment after this one.
    while (!window.lexiscopePins) await new Promise(requestAnimationFrame);
    const pins = await lexiscopePins.all().catch(() => []);
    list.replaceChildren(...pins.map((pin, at) => card(pin, pins[at - 1])));
    setStateValue("pins", pins);
  };
  draw();
}

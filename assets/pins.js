// Pins stay in this browser. The server sees them only to write the report.
window.lexiscopePins ??= (() => {
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const store = async () => {
    const opening = indexedDB.open("lexiscope-report");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pins", { keyPath: "id" });
    return (await answer(opening)).transaction("pins", "readwrite").objectStore("pins");
  };
  const all = async () => (await answer((await store()).getAll())).sort((a, b) => a.place - b.place);
  const showCount = async () => {
    const count = await answer((await store()).count());
    document.documentElement.style.setProperty("--pins", `"${count}"`);
    document.documentElement.toggleAttribute("data-pinned", count > 0);
  };
  const put = async (pin) => answer((await store()).put(pin)).then(showCount);
  const remove = async (id) => answer((await store()).delete(id)).then(showCount);

  const words = (element) => (element?.innerText ?? "").replace(/\s+/g, " ").trim();
  const cellsBefore = (button) => {
    const isBefore = (element) => element.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
    const main = document.querySelector("[data-testid=stMain]");
    const last = [...main.querySelectorAll(".lx table, .lx .hit")].findLast(isBefore);
    if (last.rows) return [...last.rows].map((row) => [...row.cells].map(words));
    const hits = (last.closest("[data-testid=stColumn]") ?? main).querySelectorAll(".hit");
    const parts = ["header small", "header b", "header .number", "p"];
    const rows = [...hits].map((hit) => parts.map((part) => words(hit.querySelector(part))));
    return [["Rank", "Document", "Score", "Passage"], ...rows];
  };

  // The note is asked for on the spot, and can be changed on the Report page.
  const askForNote = (pin, button) => {
    const panel = document.getElementById("pinned");
    const note = panel.querySelector("textarea");
    panel.querySelector("b").textContent = pin ? "Pinned to the report" : "This browser can't keep pins here";
    note.hidden = !pin;
    note.value = "";
    note.oninput = () => put({ ...pin, note: note.value });
    panel.showPopover({ source: button });
    note.focus();
  };

  const add = async (button, view, link) => {
    const { pin: title, chart } = button.dataset;
    const shown = chart ? { svg: await lexiscopePictures.svg(chart) } : { cells: cellsBefore(button) };
    const place = Date.now();
    const pin = { id: `${place}-${Math.random()}`, place, title, note: "", link, ...view, ...shown };
    askForNote(await put(pin).then(() => pin, () => null), button);
  };

  showCount().catch(() => {});
  return { add, all, put, remove };
})();

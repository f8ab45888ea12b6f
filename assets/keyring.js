// The keys that change and delete uploads and labels stay in their owner's browser, never in a link.
// One item a key, so that two tabs never overwrite each other's.
const PREFIX = "lexiscope-delete-key-";

export default function ({ data: { keys, deleted }, setStateValue }) {
  const tellServer = () => {
    const kept = Object.entries(localStorage)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, key]) => [name.slice(PREFIX.length), key])
      .filter(([id]) => /^s-[0-9a-f]{32}$/.test(id) && !deleted.includes(id));
    if (kept.some(([id]) => !(id in keys))) setStateValue("keys", Object.fromEntries(kept));
  };
  try {
    for (const [id, key] of Object.entries(keys)) localStorage.setItem(PREFIX + id, key);
    for (const id of deleted) localStorage.removeItem(PREFIX + id);
    tellServer();
  } catch {
    // A frame on another site may have no storage. Keys then last for this visit.
    return;
  }
  removeEventListener("storage", window.lexiscopeKeyring);
  addEventListener("storage", (window.lexiscopeKeyring = tellServer));
}

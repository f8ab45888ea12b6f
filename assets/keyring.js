// An upload's delete key stays in the uploader's browser, and never in a link.
export default function ({ data: { reference, key }, setStateValue }) {
  const name = `lexiscope-delete-key-${reference}`;
  try {
    if (key) localStorage.setItem(name, key);
    else if (localStorage.getItem(name)) setStateValue("delete_key", localStorage.getItem(name));
  } catch {
    // A frame on another site may have no storage. The key then lasts for this visit.
  }
}

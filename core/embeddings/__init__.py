"""Word vectors, and the document vectors, maps and topics made from them."""

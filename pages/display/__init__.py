"""Controls, tables, charts, and showing users' text as text."""

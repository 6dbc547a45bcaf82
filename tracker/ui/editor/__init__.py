"""The editor of a campaign's rulebook. It draws a `Draft`, and knows no rule."""

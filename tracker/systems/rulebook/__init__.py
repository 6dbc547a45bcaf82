"""Any game, as data: the format of a rulebook, and the rule system that plays one."""

"""Values and text that know no campaign."""

"""Other tools' lists of monsters, each read as a sheet with the columns of a bestiary."""

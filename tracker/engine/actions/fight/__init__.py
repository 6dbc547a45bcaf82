"""The steps and dialogs of a fight, which every game has."""

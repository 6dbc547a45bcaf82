"""What a campaign stores, and the records in which it is shown."""

"""The world, its rules and its history. Nothing here touches Qt or the user's files."""

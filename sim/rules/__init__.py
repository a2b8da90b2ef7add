"""The rules, in a folder for each family. No family imports another."""

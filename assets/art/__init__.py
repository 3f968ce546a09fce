"""The sources of the village's sprite sheet. make_village.py puts them together."""

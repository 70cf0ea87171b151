"""The built-in pack's skins for mobs, armour and block entities."""

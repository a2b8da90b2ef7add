"""What a scene chooses: materials, reactions, settings, and the records that declare rules."""

"""How strong a blast is at a place, and what that does to each kind of actor."""

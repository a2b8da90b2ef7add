"""One way to list, copy, move, change and delete bodies, joints, markers, emitters, drains, charges and triggers."""

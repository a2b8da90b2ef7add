"""Scene files, image import, pictures and checks. Nothing here touches Qt."""

/* The records of siltworks.h as Godot's dictionaries. NULL gives an empty one. */
#ifndef SILT_GODOT_RECORDS_H
#define SILT_GODOT_RECORDS_H

#include "godot_api.h"
#include "siltworks.h"

gd_variant gd_material(const silt_material *material);
gd_variant gd_marker(const silt_marker *marker);
gd_variant gd_hit(const silt_hit *hit);
gd_variant gd_chunk(const silt_chunk *chunk);
gd_variant gd_event(const silt_event *event);

#endif

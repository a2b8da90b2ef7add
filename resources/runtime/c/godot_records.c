#include "godot_records.h"

#include "godot_values.h"

gd_variant gd_material(const silt_material *material) {
  gd_variant record = gd_empty(GD_DICTIONARY);
  if (!material)
    return record;
  gd_put(&record, "name", gd_string(material->name));
  gd_put(&record, "kind", gd_int(material->kind));
  gd_put(&record, "color", gd_int(material->color));
  gd_put(&record, "density", gd_float(material->density));
  gd_put(&record, "friction", gd_float(material->friction));
  gd_put(&record, "restitution", gd_float(material->restitution));
  return record;
}

gd_variant gd_marker(const silt_marker *marker) {
  gd_variant record = gd_empty(GD_DICTIONARY);
  if (!marker)
    return record;
  gd_put(&record, "name", gd_string(marker->name));
  gd_put(&record, "type", gd_string(marker->type));
  gd_put(&record, "position", gd_vector2(marker->x, marker->y));
  gd_put(&record, "size", gd_vector2(marker->width, marker->height));
  gd_put(&record, "properties", gd_string(marker->properties));
  return record;
}

gd_variant gd_hit(const silt_hit *hit) {
  gd_variant record = gd_empty(GD_DICTIONARY);
  if (!hit)
    return record;
  gd_put(&record, "position", gd_vector2(hit->x, hit->y));
  gd_put(&record, "normal", gd_vector2(hit->normal_x, hit->normal_y));
  gd_put(&record, "distance", gd_float(hit->distance));
  gd_put(&record, "cell", gd_vector2i(hit->cell_x, hit->cell_y));
  gd_put(&record, "material", gd_int(hit->material));
  return record;
}

static gd_variant polygons(const silt_polygon *first, int32_t count) {
  gd_variant list = gd_empty(GD_ARRAY);
  for (int32_t i = 0; i < count; i++) {
    gd_variant record = gd_empty(GD_DICTIONARY);
    gd_put(&record, "material", gd_int(first[i].material));
    gd_put(&record, "is_hole", gd_bool(first[i].is_hole != 0));
    gd_put(&record, "points", gd_points(first[i].points, (size_t)first[i].count));
    gd_append(&list, record);
  }
  return list;
}

gd_variant gd_chunk(const silt_chunk *chunk) {
  gd_variant record = gd_empty(GD_DICTIONARY);
  if (!chunk)
    return record;
  gd_put(&record, "place", gd_vector2i(chunk->column, chunk->row));
  gd_put(&record, "outlines", polygons(chunk->outlines, chunk->outline_count));
  gd_put(&record, "parts", polygons(chunk->parts, chunk->part_count));
  return record;
}

static void put_body(gd_variant *record, const silt_event *event) {
  gd_put(record, "angle", gd_float(event->angle));
  gd_put(record, "velocity", gd_vector2(event->vx, event->vy));
  gd_put(record, "spin", gd_float(event->spin));
  gd_put(record, "mass", gd_float(event->mass));
  gd_put(record, "moment", gd_float(event->moment));
  gd_put(record, "material", gd_int(event->material));
  gd_put(record, "centre", gd_vector2(event->centre_x, event->centre_y));
  gd_put(record, "size", gd_vector2i(event->width, event->height));
  gd_put(record, "rgba", gd_bytes(event->rgba, 4 * (size_t)event->width * (size_t)event->height));
  gd_put(record, "parts", polygons(event->parts, event->part_count));
}

gd_variant gd_event(const silt_event *event) {
  gd_variant record = gd_empty(GD_DICTIONARY);
  if (!event)
    return record;
  gd_put(&record, "type", gd_int(event->type));
  gd_put(&record, "tick", gd_int(event->tick));
  gd_put(&record, "name", gd_string(event->name));
  gd_put(&record, "position", gd_vector2(event->x, event->y));
  gd_put(&record, "radius", gd_float(event->radius));
  if (event->type == SILT_PIECE || event->type == SILT_BODY)
    put_body(&record, event);
  return record;
}

/* What a game can ask of a world. */
#include "host.h"

int silt_width(const silt_world *world) { return world ? (int)world->record.width : 0; }
int silt_height(const silt_world *world) { return world ? (int)world->record.height : 0; }
int silt_tick(const silt_world *world) { return world ? (int)world->record.tick : 0; }
double silt_gravity(const silt_world *world) { return world ? world->record.gravity : 0; }

int silt_closed_edges(const silt_world *world) {
  if (!world) {
    return 0;
  }
  const Record *record = &world->record;
  return SILT_LEFT * !record->open_left | SILT_RIGHT * !record->open_right | SILT_TOP * !record->open_top |
         SILT_BOTTOM * !record->open_bottom;
}

uint64_t silt_checksum(silt_world *world) {
  Slot digest;
  return RUN(world, CORE_CHECKSUM, &digest) ? (uint64_t)digest.whole : 0;
}

const char *silt_material_at(const silt_world *world, int x, int y) {
  Slot cell[2];
  return RUN(world, CORE_CELL_AT, cell, whole(x), whole(y)) && cell[0].whole >= 0 ? world->materials[cell[0].whole].name
                                                                                  : NULL;
}

int silt_is_solid(const silt_world *world, int x, int y) {
  Slot cell[2];
  return RUN(world, CORE_CELL_AT, cell, whole(x), whole(y)) && cell[1].whole;
}

int silt_surface(const silt_world *world, int x, int y) {
  Slot row;
  return RUN(world, CORE_SURFACE, &row, whole(x), whole(y)) ? (int)row.whole : -1;
}

const silt_hit *silt_raycast(silt_world *world, double x, double y, double to_x, double to_y) {
  Slot hit[8];
  if (!is_a_place(x) || !is_a_place(y) || !is_a_place(to_x) || !is_a_place(to_y) ||
      !RUN(world, CORE_RAYCAST, hit, real(x), real(y), real(to_x - x), real(to_y - y)) || hit[7].whole < 0) {
    return NULL;
  }
  world->hit = (silt_hit){hit[0].real, hit[1].real,           hit[2].real,           hit[3].real,
                          hit[4].real, (int32_t)hit[5].whole, (int32_t)hit[6].whole, (int32_t)hit[7].whole};
  return &world->hit;
}

silt_contact silt_overlap(silt_world *world, const silt_sprite *sprite) {
  Slot box[4], contact;
  bool found = cover_sprite(world, sprite, box) && RUN(world, CORE_OVERLAP, &contact, box[0], box[1], box[2], box[3]);
  return found ? (silt_contact)contact.whole : SILT_CLEAR;
}

double silt_volume(silt_world *world, const char *material, int x, int y, int width, int height) {
  Slot volume;
  int id = material_named(world, material, true);
  bool found = id != NO_MATERIAL && RUN(world, CORE_VOLUME, &volume, whole(id), whole(x), whole(y),
                                        whole((int64_t)x + width), whole((int64_t)y + height));
  return found ? volume.real : -1;
}

const uint8_t *silt_cells(silt_world *world) {
  return RUN(world, CORE_LIST_CELLS, NULL) ? items_of(world, ROW_IDS) : NULL;
}

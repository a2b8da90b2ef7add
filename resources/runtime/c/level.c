/* Reads and writes level files. docs/reference/runtime.md has the format. */
#include <stdlib.h>
#include <string.h>

#include "host.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

typedef struct {
  char magic[4];
  uint32_t format, size, crc;
} Header;

typedef struct {
  uint32_t name, item_size, rows, packed_size;
} SectionHeader;

typedef struct {
  const uint8_t *next, *end;
} Reader;

/* A plane of the grid, with its margin. */
typedef struct {
  char *cells;
  size_t item_size;
} Plane;

static uint32_t crc_of(const uint8_t *bytes, size_t size) {
  uint32_t steps[256], crc = UINT32_MAX;
  for (uint32_t byte = 0; byte < 256; byte++) {
    steps[byte] = byte;
    for (int bit = 0; bit < 8; bit++) {
      steps[byte] = steps[byte] >> 1 ^ (steps[byte] & 1) * 0xEDB88320;
    }
  }
  while (size--) {
    crc = crc >> 8 ^ steps[(crc ^ *bytes++) & 255];
  }
  return ~crc;
}

static void copy_plane(const Record *record, Plane plane, char *tight, bool inward) {
  size_t row = (size_t)record->width * plane.item_size;
  for (int64_t y = 0; y < record->height; y++, tight += row) {
    char *own = plane.cells + (size_t)((y + MARGIN_Y) * record->pitch + MARGIN_X) * plane.item_size;
    memcpy(inward ? own : tight, inward ? tight : own, row);
  }
}

/* Its `cells` are NULL if there is no such plane. */
static Plane plane_with(silt_world *world, int64_t key, bool add) {
  const LayerKind *kind = layer_kind(key);
  if (key == MATTER_KEY || key == STATE_KEY) {
    return key == MATTER_KEY ? (Plane){pointer_to(world->record.matter), 4}
                             : (Plane){pointer_to(world->record.state), 1};
  }
  return kind ? (Plane){layer_plane(world, kind, add), (size_t)kind->bits / 8} : (Plane){NULL, 0};
}

/* Reading */

static bool processor_suffices(void) {
#ifdef __x86_64__
  const unsigned basic = bit_FMA | bit_MOVBE | bit_POPCNT | bit_OSXSAVE | bit_AVX | bit_F16C;
  const unsigned wide = bit_BMI | bit_AVX2 | bit_BMI2;
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) {
    return false;
  }
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & wide) == wide;
#else
  return true;
#endif
}

static bool check_header(const uint8_t *bytes, size_t size) {
  Header header;
  if (!bytes || size < sizeof header.magic || memcmp(bytes, "SILT", sizeof header.magic) != 0) {
    return fail("this is not a Siltworks level", "");
  }
  if (size < sizeof header) {
    return fail("the level is cut short", "");
  }
  memcpy(&header, bytes, sizeof header);
  if (header.format != LEVEL_FORMAT) {
    return fail("the level is in a format that this runtime cannot read; use the runtime that came with it", "");
  }
  if (size != header.size) {
    return fail(size < header.size ? "the level is cut short" : "the level is damaged: it is too long", "");
  }
  return crc_of(bytes + sizeof header, size - sizeof header) == header.crc ||
         fail("the level is damaged: its checksum is wrong", "");
}

/* Its `packed` bytes are still the caller's. */
static bool next_section(Reader *reader, Section *section) {
  SectionHeader header;
  if ((size_t)(reader->end - reader->next) >= sizeof header) {
    memcpy(&header, reader->next, sizeof header);
    reader->next += sizeof header;
    if (header.packed_size <= (size_t)(reader->end - reader->next)) {
      *section = (Section){header.name + INT64_C(1), header.rows,          header.item_size,
                           header.packed_size,       (void *)reader->next, NULL};
      reader->next += header.packed_size;
      return true;
    }
  }
  return fail("the level is damaged: a section is cut short", "");
}

static bool unpack(Section *section, size_t item_size) {
  Slot filled = whole(0);
  void *items = allocate(section->rows, item_size);
  if (!items) {
    return fail(OUT_OF_MEMORY, "");
  }
  if (section->item_size == item_size) {
    CORE_EXPAND((Slot[]){address(section->packed), whole((int64_t)section->packed_size), address(items),
                         whole(section->rows), whole((int64_t)item_size)},
                &filled);
  }
  if (!filled.whole) {
    free(items);
    return fail("the level is damaged: a section is not of its stated size", "");
  }
  section->items = items;
  return true;
}

static bool keep_table(silt_world *world, int row, Section table) {
  void *packed = allocate((int64_t)table.packed_size, 1);
  table.packed = packed ? memcpy(packed, table.packed, table.packed_size) : NULL;
  if (!items_of(world, row)) {
    world->first_tables[row] = world->table_count;
    put(world, row, table.items, table.rows);
  }
  world->tables[world->table_count++] = table;
  return packed || fail(OUT_OF_MEMORY, "");
}

/* Before any memory is given to a section. */
static bool count_sections(Reader reader, size_t *count) {
  uint64_t bytes = 0;
  for (Section section; reader.next < reader.end; ++*count) {
    if (!next_section(&reader, &section)) {
      return false;
    }
    int row = row_of(section.key);
    if (row >= 0 ? ARRAYS[row].role < SAVED
                 : section.key != MATTER_KEY && section.key != STATE_KEY && !layer_kind(section.key)) {
      return fail("the level has a section that this runtime does not know; use the runtime that came with it", "");
    }
    bytes += row < 0 ? 0 : (uint64_t)section.rows * (uint64_t)ARRAYS[row].item_size;
    if (bytes > MOST_LEVEL_BYTES) {
      return fail("the level is past the limit of 1 GiB, apart from its cells", "");
    }
  }
  return true;
}

static bool read_arrays(silt_world *world, Reader reader) {
  size_t count = 0;
  if (!count_sections(reader, &count)) {
    return false;
  }
  world->tables = allocate((int64_t)count, sizeof(Section));
  for (Section section; world->tables && reader.next < reader.end && next_section(&reader, &section);) {
    int row = row_of(section.key);
    if (row < 0) {
      continue;
    }
    if (!check_rows(&ARRAYS[row], section.rows) || !unpack(&section, ARRAYS[row].item_size)) {
      return false;
    }
    if (ARRAYS[row].role == SAVED) {
      put(world, row, section.items, section.rows);
    } else if (!keep_table(world, row, section)) {
      return false;
    }
  }
  return world->tables || fail(OUT_OF_MEMORY, "");
}

static bool check_arrays(silt_world *world) {
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    if (ARRAYS[row].role >= SAVED && !items_of(world, row)) {
      return fail("the level is damaged: \"%\" is missing", ARRAYS[row].name);
    }
  }
  const Head *head = items_of(world, ROW_HEAD);
  if (!check_items(world, &ARRAYS[ROW_HEAD], head, 1)) {
    return false;
  }
  if (head->width * head->height > MAX_CELLS) {
    return fail("the level is past the limit of 134,217,728 cells", "");
  }
  world->record.material_count = head->material_count;
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    if (ARRAYS[row].role == SAVED && !check_items(world, &ARRAYS[row], items_of(world, row), length_of(world, row))) {
      return false;
    }
  }
  for (const Section *table = world->tables; table < world->tables + world->table_count; table++) {
    if (!check_items(world, &ARRAYS[row_of(table->key)], table->items, table->rows)) {
      return false;
    }
  }
  return !*text_at(world, length_of(world, ROW_TEXT) - 1) || fail("the level is damaged: its text has no end", "");
}

static bool read_planes(silt_world *world, Reader reader) {
  size_t count = 0;
  for (Section section; reader.next < reader.end && next_section(&reader, &section);) {
    if (row_of(section.key) >= 0) {
      continue;
    }
    if (section.rows != world->record.width * world->record.height || ++count > COUNT_OF(LAYERS) + 2) {
      return fail("the level is damaged: its cells do not fit its size", "");
    }
    Plane plane = plane_with(world, section.key, true);
    if (!(plane.cells || fail(OUT_OF_MEMORY, "")) || !unpack(&section, plane.item_size)) {
      return false;
    }
    copy_plane(&world->record, plane, section.items, true);
    free(section.items);
  }
  return true;
}

static bool holds(silt_world *world, Entry *entry, const char *otherwise) {
  Slot result;
  return RUN(world, entry, &result) && (result.whole || fail("the level is damaged: %", otherwise));
}

silt_world *silt_load(const void *bytes, size_t size) {
  if (!(processor_suffices() || fail("this processor lacks AVX2, which the runtime needs", "")) ||
      !check_header(bytes, size)) {
    return NULL;
  }
  Reader reader = {(const uint8_t *)bytes + sizeof(Header), (const uint8_t *)bytes + size};
  silt_world *world = new_world();
  if ((world || fail(OUT_OF_MEMORY, "")) && read_arrays(world, reader) && check_arrays(world) &&
      check_rulebooks(world) && RUN(world, CORE_MAKE_GRID, NULL) &&
      holds(world, CORE_IS_LOOK_WHOLE, "its look does not fit its size") && read_planes(world, reader) &&
      holds(world, CORE_REGRAIN, "a cell holds a material that is not listed") &&
      use_rulebook(world, ((const Clock *)items_of(world, ROW_CLOCK))->rulebook) &&
      holds(world, CORE_RESTORE, "its lists do not fit one another") && list_markers(world)) {
    return world;
  }
  silt_free(world);
  return NULL;
}

/* Writing */

static bool append(Buffer *file, size_t *size, const void *bytes, size_t count) {
  if (!reserve(file, *size + count)) {
    return false;
  }
  memcpy((char *)file->data + *size, bytes, count);
  *size += count;
  return true;
}

/* It packs the section's items, unless it has them packed already. */
static bool write_section(Buffer *file, size_t *size, Section section) {
  size_t start = *size + sizeof(SectionHeader);
  Slot needed = whole((int64_t)section.packed_size);
  do {
    if (!reserve(file, start + (size_t)needed.whole)) {
      return false;
    }
    if (!section.packed) {
      CORE_SQUEEZE((Slot[]){address(section.items), whole(section.rows), whole((int64_t)section.item_size),
                            address((char *)file->data + start), whole((int64_t)(file->capacity - start))},
                   &needed);
    }
  } while (start + (uint64_t)needed.whole > file->capacity);
  SectionHeader header = {(uint32_t)(section.key - 1), (uint32_t)section.item_size, (uint32_t)section.rows,
                          (uint32_t)needed.whole};
  append(file, size, &header, sizeof header);
  if (section.packed) {
    return append(file, size, section.packed, section.packed_size);
  }
  *size += (size_t)needed.whole;
  return true;
}

static bool write_plane(silt_world *world, size_t *size, int64_t key) {
  Plane plane = plane_with(world, key, false);
  Section section = {key, world->record.width * world->record.height, plane.item_size, 0, NULL, NULL};
  Slot ignored;
  if (!plane.cells) {
    return true;
  }
  section.items = allocate(section.rows, plane.item_size);
  if (!section.items) {
    return fail(OUT_OF_MEMORY, "");
  }
  for (int pass = 0; pass < 2; pass++) {
    if (key == MATTER_KEY) {
      RUN(world, CORE_REGRAIN, &ignored);
    }
    if (!pass) {
      copy_plane(&world->record, plane, section.items, false);
    }
  }
  bool written = write_section(&world->saved, size, section);
  free(section.items);
  return written;
}

const void *silt_save(silt_world *world, size_t *given_size) {
  Header header = {{'S', 'I', 'L', 'T'}, LEVEL_FORMAT, 0, 0};
  size_t size = 0;
  bool going = RUN(world, CORE_PREPARE_TO_SAVE, NULL) && append(&world->saved, &size, &header, sizeof header);
  for (int row = 0; going && row < DIRECTORY_ROWS; row++) {
    const Array *array = &ARRAYS[row];
    Section section = {array->key, length_of(world, row), array->item_size, 0, NULL, items_of(world, row)};
    going = array->role != SAVED || write_section(&world->saved, &size, section);
  }
  for (size_t nth = 0; going && nth < world->table_count; nth++) {
    going = write_section(&world->saved, &size, world->tables[nth]);
  }
  going = going && write_plane(world, &size, MATTER_KEY) && write_plane(world, &size, STATE_KEY);
  for (size_t nth = 0; going && nth < COUNT_OF(LAYERS); nth++) {
    going = write_plane(world, &size, LAYERS[nth].key);
  }
  header.size = (uint32_t)size;
  going = going && (header.size == size || fail("the level is past the limit of 4 GiB", ""));
  if (given_size) {
    *given_size = going ? size : 0;
  }
  if (!going) {
    return NULL;
  }
  header.crc = crc_of((const uint8_t *)world->saved.data + sizeof header, size - sizeof header);
  return memcpy(world->saved.data, &header, sizeof header);
}

/* A world's memory, which the core asks for by key, and the calls into the core. */
#include <stdlib.h>
#include <string.h>

#define DEFINE_LAYOUT
#include "host.h"

const char OUT_OF_MEMORY[] = "there is not enough memory";

/* The core's calls to its host say nothing of the world. */
static _Thread_local silt_world *calling;
static _Thread_local char last_error[256];

const char *silt_error(void) { return last_error; }

const char *silt_failure(const silt_world *world) { return world ? world->failure : NULL; }

/* A `%` in the format stands for the detail. `snprintf` would be a fifth of the host's size in WebAssembly. */
void set_error(const char *format, const char *detail) {
  size_t length = 0;
  for (; *format; format++) {
    const char letter[] = {*format, 0}, *part = *format == '%' ? detail : letter;
    while (*part && length + 1 < sizeof last_error) {
      last_error[length++] = *part++;
    }
  }
  last_error[length] = 0;
}

/* Zeros, and never NULL for a count of 0. */
void *allocate(int64_t count, size_t size) {
  return count >= 0 && (uint64_t)count <= PTRDIFF_MAX / size ? calloc(count ? (size_t)count : 1, size) : NULL;
}

bool reserve(Buffer *buffer, size_t size) {
  if (size > buffer->capacity || !buffer->data) {
    void *larger = size < PTRDIFF_MAX ? realloc(buffer->data, size + size / 2 + 1) : NULL;
    if (!larger) {
      return fail(OUT_OF_MEMORY, "");
    }
    *buffer = (Buffer){larger, size + size / 2};
  }
  return true;
}

/* -1 for a key that is no array's. */
int row_of(int64_t key) {
  int row = (int)(key & (DIRECTORY_ROWS - 1));
  while (ARRAYS[row].role != UNUSED && ARRAYS[row].key != key) {
    row = (row + 1) % DIRECTORY_ROWS;
  }
  return ARRAYS[row].role == UNUSED ? -1 : row;
}

/* The world owns the items from now on, unless they are a table's. */
void put(silt_world *world, int row, void *items, int64_t length) {
  if (ARRAYS[row].role != TABLE) {
    free(items_of(world, row));
  }
  world->directory[row].address = address(items).whole;
  world->directory[row].length = length;
  world->capacities[row] = (size_t)length;
}

void forget_caches(silt_world *world) {
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    if (ARRAYS[row].role == CACHE) {
      put(world, row, NULL, 0);
    }
  }
}

/* As `Arena.provide`: it keeps what the array held, and a length of 0 gives all back. */
static bool resize(silt_world *world, int row, int64_t length) {
  const Array *array = &ARRAYS[row];
  int64_t held = length ? length_of(world, row) : 0;
  if (length && (uint64_t)length <= world->capacities[row]) {
    world->directory[row].length = length;
    return true;
  }
  length += held ? length / 2 : 0;
  length = length > array->least_length ? length : array->least_length;
  void *items = array->role == TABLE ? NULL : allocate(length, array->item_size);
  if (items) {
    if (held) {
      memcpy(items, items_of(world, row), (size_t)held * array->item_size);
    }
    put(world, row, items, length);
  }
  return items;
}

const LayerKind *layer_kind(int64_t key) {
  for (size_t nth = 0; nth < COUNT_OF(LAYERS); nth++) {
    if (LAYERS[nth].key == key) {
      return &LAYERS[nth];
    }
  }
  return NULL;
}

void *layer_plane(silt_world *world, const LayerKind *kind, bool add) {
  Record *record = &world->record;
  int64_t *planes = kind->bits == 16 ? &record->narrow : &record->wide;
  int64_t *count = kind->bits == 16 ? &record->narrow_layers : &record->wide_layers;
  size_t bytes = (size_t)(record->rows * record->pitch * kind->bits / 8);
  LayerSlot *slots = items_of(world, ROW_SLOTS);
  for (int64_t nth = 0; nth < length_of(world, ROW_SLOTS); nth++) {
    if (slots[nth].key == kind->key) {
      return (char *)pointer_to(*planes) + (size_t)slots[nth].slot * bytes;
    }
  }
  char *stack = add ? allocate(*count + 1, bytes) : NULL;
  if (!stack) {
    return NULL;
  }
  if (*count) {
    memcpy(stack, pointer_to(*planes), (size_t)*count * bytes);
    world->outgoing[world->outgoing_count++] = pointer_to(*planes);
  }
  *planes = address(stack).whole;
  slots[world->directory[ROW_SLOTS].length++] = (LayerSlot){.key = kind->key, .slot = *count};
  return stack + (size_t)(*count)++ * bytes;
}

static void free_outgoing(silt_world *world) {
  while (world->outgoing_count) {
    free(world->outgoing[--world->outgoing_count]);
  }
}

static int64_t on_provide(int64_t key, int64_t length) {
  int row = row_of(key);
  return row >= 0 ? resize(calling, row, length) : layer_kind(key) && layer_plane(calling, layer_kind(key), true);
}

static int64_t on_request(int64_t request, int64_t which) { return answer(calling, request, which); }

bool invoke(const silt_world *given, Entry *entry, Slot *arguments, Slot *results) {
  if (!is_running(given)) {
    return false;
  }
  silt_world *world = (silt_world *)given, *outer = calling;
  calling = world;
  arguments[0] = address(&world->record);
  const char *raised = entry(arguments, results);
  calling = outer;
  if (!outer) {
    free_outgoing(world);
  }
  if (raised && !world->failure) {
    world->failure = strstr(raised, "MemoryError") ? OUT_OF_MEMORY : raised;
  }
  return !world->failure || fail("%", world->failure);
}

silt_world *new_world(void) {
  silt_world *world = allocate(1, sizeof(silt_world));
  if (!world) {
    return NULL;
  }
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    world->directory[row].key = ARRAYS[row].key;
  }
  world->directory[DIRECTORY_ROWS].key = (int64_t)(uintptr_t)on_request;
  world->directory[DIRECTORY_ROWS].address = (int64_t)(uintptr_t)on_provide;
  world->view = (silt_rect){0, 0, MAX_SIDE, MAX_SIDE};
  world->record.arena = address(world->directory).whole;
  if (!resize(world, ROW_SLOTS, COUNT_OF(LAYERS)) || !resize(world, ROW_KNOWN_LAYERS, COUNT_OF(LAYERS))) {
    silt_free(world);
    return NULL;
  }
  world->directory[ROW_SLOTS].length = 0;
  memcpy(items_of(world, ROW_KNOWN_LAYERS), LAYERS, sizeof LAYERS);
  return world;
}

void silt_free(silt_world *world) {
  if (!world) {
    return;
  }
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    put(world, row, NULL, 0);
  }
  for (size_t nth = 0; nth < world->table_count; nth++) {
    free(world->tables[nth].packed);
    free(world->tables[nth].items);
  }
  Buffer buffers[] = {world->markers,      world->saved,          world->chunk_polygons,
                      world->chunk_points, world->event_polygons, world->event_points};
  for (size_t nth = 0; nth < COUNT_OF(buffers); nth++) {
    free(buffers[nth].data);
  }
  free_outgoing(world);
  free(pointer_to(world->record.narrow));
  free(pointer_to(world->record.wide));
  free(world->tables);
  free(world);
}

/* Puts a rulebook's tables in place, and runs the entries that its versions call for. */
#include <string.h>

#include "host.h"

static void place_table(silt_world *world, const Section *table) {
  put(world, row_of(table->key), table->items, table->rows);
}

/* Each table is the level's first of its name, unless the rulebook lists another. Its rows start at or after `first`.
 */
static void place_tables(silt_world *world, int64_t rulebook, int64_t first) {
  const Variant *variants = items_of(world, ROW_VARIANTS);
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    if (ARRAYS[row].role == TABLE) {
      place_table(world, &world->tables[world->first_tables[row]]);
    }
  }
  for (int64_t nth = first; nth < length_of(world, ROW_VARIANTS) && variants[nth].rulebook <= rulebook; nth++) {
    if (variants[nth].rulebook == rulebook) {
      place_table(world, &world->tables[variants[nth].table]);
    }
  }
}

/* False unless each family has one version, which this runtime has. */
static bool choose_versions(silt_world *world) {
  const int64_t *keys = items_of(world, ROW_VERSIONS);
  world->choices = 0;
  for (int64_t nth = 0; nth < length_of(world, ROW_VERSIONS); nth++) {
    size_t choice = 0;
    while (choice < COUNT_OF(CHOICES) && CHOICES[choice].key != keys[nth]) {
      choice++;
    }
    if (choice == COUNT_OF(CHOICES) || world->choices & CHOICES[choice].family) {
      return false;
    }
    world->choices |= UINT64_C(1) << choice;
  }
  for (size_t choice = 0; choice < COUNT_OF(CHOICES); choice++) {
    if (!(world->choices & CHOICES[choice].family)) {
      return false;
    }
  }
  return true;
}

static bool has_parameter(const silt_world *world, const Parameter *parameter) {
  const Value *values = items_of(world, ROW_PARAMETERS);
  for (int64_t nth = 0; nth < length_of(world, ROW_PARAMETERS); nth++) {
    if (values[nth].key == parameter->key) {
      return values[nth].value >= parameter->low && values[nth].value <= parameter->high;
    }
  }
  return false;
}

static bool check_rulebook(silt_world *world) {
  Slot sound;
  if (!choose_versions(world)) {
    return fail("the level needs a version of a rule that this runtime lacks", "");
  }
  for (size_t nth = 0; nth < COUNT_OF(PARAMETERS); nth++) {
    if (PARAMETERS[nth].choices & world->choices && !has_parameter(world, &PARAMETERS[nth])) {
      return fail("the level is damaged: a parameter is missing or out of bounds", "");
    }
  }
  for (int row = 0; row < DIRECTORY_ROWS; row++) {
    if (ARRAYS[row].role == TABLE && !check_kinds(world, row)) {
      return false;
    }
  }
  bool flows = ((const Settings *)items_of(world, ROW_SETTINGS))->air_flows;
  return RUN(world, CORE_IS_RULEBOOK_SOUND, &sound) &&
         ((sound.whole && flows == !!(world->choices & FLOWING_CHOICES)) ||
          fail("the level is damaged: its rules contradict one another", ""));
}

bool check_rulebooks(silt_world *world) {
  const Variant *variants = items_of(world, ROW_VARIANTS);
  int64_t count = length_of(world, ROW_VARIANTS);
  for (int64_t nth = 0; nth < count; nth++) {
    if ((uint64_t)variants[nth].table >= world->table_count ||
        (nth && variants[nth].rulebook < variants[nth - 1].rulebook)) {
      return fail("the level is damaged: its rulebooks are out of order", "");
    }
  }
  for (int64_t nth = -1; nth < count; nth++) {
    if (nth <= 0 || variants[nth].rulebook != variants[nth - 1].rulebook) {
      place_tables(world, nth < 0 ? -1 : variants[nth].rulebook, nth < 0 ? count : nth);
      if (!check_rulebook(world)) {
        return false;
      }
    }
  }
  return true;
}

bool use_rulebook(silt_world *world, int64_t rulebook) {
  ((Clock *)items_of(world, ROW_CLOCK))->rulebook = rulebook;
  place_tables(world, rulebook, 0);
  choose_versions(world);
  forget_caches(world);
  list_materials(world);
  return RUN(world, CORE_ADOPT_RULEBOOK, NULL);
}

/* The calls of a tick, or if `family` is not 0, those with which it answers an edit. */
static bool run_calls(silt_world *world, int64_t family) {
  Slot has_work = whole(1);
  for (const Call *call = CALLS; call < CALLS + COUNT_OF(CALLS); call++) {
    bool chosen = (!call->only_with || call->only_with & world->choices) && !(call->never_with & world->choices);
    if (!chosen || call->after_edit != !!family || (family && call->stage != family)) {
      continue;
    }
    if (call->begins_turn) {
      world->record.salt = call->salt;
      world->record.draws = 0;
      has_work = whole(1);
      if (call->layer || call->kind >= 0) {
        RUN(world, CORE_HAS_WORK, &has_work, whole(call->layer), whole(call->kind));
      }
    }
    if (has_work.whole) {
      RUN(world, call->entry, NULL);
    }
  }
  return is_running(world);
}

int64_t answer(silt_world *world, int64_t request, int64_t which) {
  Record *record = &world->record;
  if (request == GIVE_TURN) {
    int64_t salt = record->salt, draws = record->draws;
    run_calls(world, which);
    record->salt = salt;
    record->draws = draws;
  } else if (request == USE_RULEBOOK) {
    use_rulebook(world, which);
  } else if (layer_kind(which) && layer_plane(world, layer_kind(which), false)) {
    const LayerKind *kind = layer_kind(which);
    memset(layer_plane(world, kind, false), 0, (size_t)(record->rows * record->pitch * kind->bits / 8));
  }
  return is_running(world);
}

void silt_step(silt_world *world, int ticks) {
  for (int nth = 0; nth < ticks && is_running(world) && world->record.tick < MAX_TICK; nth++) {
    run_calls(world, 0);
    RUN(world, CORE_END_TICK, NULL);
  }
}

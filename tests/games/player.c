/* Plays a level through the C interface, and writes what the tests compare.
 *
 *     player LEVEL SCRIPT OUT
 *
 * The script has a command a line. OUT gets, for each `report`, a line of text and then the cells and the picture. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "siltworks.h"

static silt_world *reloaded(silt_world *world) {
  size_t size = 0;
  const void *level = silt_save(world, &size);
  silt_world *copy = silt_load(level, size);
  silt_free(world);
  return copy;
}

static void report(silt_world *world, FILE *out) {
  size_t cells = (size_t)silt_width(world) * (size_t)silt_height(world);
  fprintf(out, "%d %llu\n", silt_tick(world), (unsigned long long)silt_checksum(world));
  fwrite(silt_cells(world), 1, cells, out);
  fwrite(silt_draw(world, 1)->rgba, 4, cells, out);
}

static silt_world *load(const char *path) {
  enum { MOST_BYTES = 1 << 26 };
  FILE *file = fopen(path, "rb");
  if (!file) {
    return NULL;
  }
  char *bytes = malloc(MOST_BYTES);
  silt_world *world = bytes ? silt_load(bytes, fread(bytes, 1, MOST_BYTES, file)) : NULL;
  free(bytes);
  fclose(file);
  return world;
}

static silt_world *play(silt_world *world, FILE *script, FILE *out) {
  char command[16], material[64];
  int x = 0, y = 0, amount = 0;
  while (world && !silt_failure(world) &&
         fscanf(script, "%15s %63s %d %d %d", command, material, &x, &y, &amount) == 5) {
    if (strcmp(command, "step") == 0) {
      silt_step(world, amount);
      silt_draw(world, 1);
    } else if (strcmp(command, "carve") == 0) {
      silt_carve_circle(world, x, y, amount);
    } else if (strcmp(command, "deposit") == 0) {
      silt_deposit_circle(world, material, x, y, amount);
    } else if (strcmp(command, "blast") == 0) {
      silt_blast(world, x, y, amount);
    } else if (strcmp(command, "reload") == 0) {
      world = reloaded(world);
    } else {
      report(world, out);
    }
  }
  return world;
}

int main(int count, char **arguments) {
  if (count != 4) {
    return 2;
  }
  FILE *script = fopen(arguments[2], "r"), *out = fopen(arguments[3], "wb");
  silt_world *world = script && out ? play(load(arguments[1]), script, out) : NULL;
  int failed = !world || silt_failure(world);
  if (failed) {
    fprintf(stderr, "%s\n", silt_error());
  }
  silt_free(world);
  failed |= script && fclose(script);
  failed |= out && fclose(out);
  return failed;
}
